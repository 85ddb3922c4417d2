import { rmSync } from "node:fs";
import { bundle } from "./bundle.ts";
import { precompileCourse } from "./course.ts";
import { renderHelp } from "./help.ts";

rmSync("dist", { recursive: true, force: true });
await bundle();
await precompileCourse();
await renderHelp();
