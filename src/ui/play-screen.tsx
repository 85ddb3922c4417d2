import { Box, Text, useCursor } from "ink";
import type { ReactElement } from "react";
import { screenText } from "../messages/play-help.ts";
import type { Frame, View } from "./play-frame.ts";
import { colour } from "./terminal.ts";

export function Screen({ frame, view }: { frame: Frame | undefined; view: View }): ReactElement {
  const { columns, rows, lang } = view;
  // An input method shows its candidates at the real cursor.
  useCursor().setCursorPosition(frame && { x: frame.cursorColumn, y: rows - frame.hints.length - 1 });
  if (!frame) return <Lines lines={[screenText.tooSmall[lang]]} />;
  return (
    <Box flexDirection="column" width={columns}>
      <Spread left={colour.bold(frame.title)} right={` ${frame.status}`} />
      {frame.panes.map(({ title, lines, rows, hasMore }, index) => (
        <Box key={index} flexDirection="column" height={rows + 1}>
          <Spread left={title && `-- ${title} `} right={hasMore ? ` ${screenText.more[lang]} --` : ""} ruled />
          <Lines lines={lines} />
        </Box>
      ))}
      <Spread left="" right="" ruled />
      <Lines lines={[frame.prompt, ...frame.hints]} />
    </Box>
  );
}

function Lines({ lines }: { lines: string[] }): ReactElement[] {
  return lines.map((line, index) => (
    <Text key={index} wrap="truncate">
      {line || " "}
    </Text>
  ));
}

/** The rule is ASCII, because Chinese consoles draw box characters two cells wide. */
function Spread({ left, right, ruled = false }: { left: string; right: string; ruled?: boolean }): ReactElement {
  const sides = { borderTop: ruled, borderBottom: false, borderLeft: false, borderRight: false };
  return (
    <Box height={1}>
      <Text wrap="truncate">{left}</Text>
      <Box flexGrow={1} borderStyle="classic" {...sides} />
      <Box flexShrink={0}>
        <Text>{right}</Text>
      </Box>
    </Box>
  );
}
