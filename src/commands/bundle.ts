import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import { bundleGradescope, bundlePortable } from "../classroom/hosted/bundle.ts";
import { runOnGradescope } from "../classroom/hosted/gradescope.ts";
import { markingFlags } from "../cli/class-flags.ts";
import { KeelCommand } from "../cli/command.ts";
import { courseFlag, help, jsonFlag, rabbitmqFlag } from "../cli/flags.ts";
import { bundleText } from "../messages/bundle.ts";
import { printable, wrap } from "../ui/terminal.ts";

export default class Bundle extends KeelCommand {
  static override summary = help(
    "把 keel 和课程打包：给 Gradescope，或发给学生",
    "Pack keel and the course, for Gradescope or for a class",
  );
  static override examples = ["keel bundle gradescope --lab 01", "keel bundle portable"];
  static override args = {
    target: Args.string({
      required: true,
      options: ["gradescope", "portable"],
      description: help("autograder.zip，或只需要 Node 的 zip", "An autograder.zip, or a zip that needs only Node"),
    }),
  };
  static override flags = {
    out: Flags.string({ summary: help("要生成的 zip", "The zip to write"), helpValue: "FILE" }),
    /** How the bundle's own `run_autograder` calls keel. */
    run: Flags.string({ hidden: true }),
    ...markingFlags,
    ...courseFlag,
    ...rabbitmqFlag,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Bundle);
    if (flags.run !== undefined) return runOnGradescope(flags.run);
    const isPortable = args.target === "portable";
    const bundle = await (isPortable ? bundlePortable : bundleGradescope)(flags);
    if (flags.json) return this.printJson(bundle);
    const said = [(isPortable ? bundleText.portable : bundleText.gradescope)(printable(bundle.file))];
    if (bundle.salted.length > 0) said.push(bundleText.holdsSalt(bundle.salted));
    this.print(said.flatMap((text) => wrap(text[flags.lang])));
  }
}
