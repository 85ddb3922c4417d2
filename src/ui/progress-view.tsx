import { render, Text } from "ink";
import { type ReactElement, useEffect, useState } from "react";
import type { ProgressView } from "./progress.ts";
import { colour } from "./terminal.ts";

/** Plain characters, which every console font has. */
const FRAMES = "-\\|/";
const FRAME_MS = 200;

interface Props {
  label: string;
  detail: string;
  startedAt: number;
  succeeded?: boolean;
}

export function ProgressLine({ label, detail, startedAt, succeeded }: Props): ReactElement {
  const [frame, setFrame] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setFrame((count) => count + 1), FRAME_MS);
    return () => clearInterval(timer);
  }, []);
  const ended = succeeded ? colour.green("√") : colour.red("×");
  const mark = succeeded === undefined ? colour.cyan(FRAMES.charAt(frame % FRAMES.length)) : ended;
  const seconds = `${((Date.now() - startedAt) / 1000).toFixed(1)}s`;
  return <Text>{`${mark} ${label}  ${colour.dim(`${detail}  ${seconds}`.trim())}`}</Text>;
}

export function liveView(label: string): ProgressView {
  const props: Props = { label, detail: "", startedAt: Date.now() };
  const ink = render(<ProgressLine {...props} />, { stdout: process.stderr, patchConsole: false });
  const show = (change: Partial<Props>): void => ink.rerender(<ProgressLine {...Object.assign(props, change)} />);
  return {
    update: (detail) => show({ detail }),
    finish(succeeded) {
      show({ succeeded });
      ink.unmount();
    },
  };
}
