import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { build, type Plugin } from "rolldown";

/** Imported by a library, but never called by keel: React's developer tools, and oclif's plugin and help machinery. */
const UNUSED =
  /^react-devtools-core$|@oclif[\\/]core[\\/]lib[\\/](config[\\/]index|help[\\/](index|util)|errors[\\/]handle)\.js$/;

const ENTRIES = ["cli/keel", "library/index", "broker/own/alarm-guard"];

const withoutUnused: Plugin = {
  name: "without-unused",
  resolveId: { filter: { id: UNUSED }, handler: (id) => id },
  load: { filter: { id: UNUSED }, handler: () => "module.exports = {};" },
};

/** An entry for each command, so that each loads only what it uses. The result needs nothing but Node. */
export async function bundle(): Promise<void> {
  const commands = readdirSync("src/commands").map((file) => `commands/${file.replace(/\.ts$/, "")}`);
  await build({
    input: Object.fromEntries([...ENTRIES, ...commands].map((entry) => [entry, `src/${entry}.ts`])),
    platform: "node",
    // Optional in ssh2, which goes on without them.
    external: ["cpu-features", /\.node$/],
    plugins: [withoutUnused],
    transform: {
      target: "node20",
      define: { "process.env.NODE_ENV": '"production"', __dirname: "import.meta.dirname" },
    },
    output: {
      dir: "dist",
      chunkFileNames: "chunks/[name]-[hash].js",
      minify: true,
      // Node takes about a millisecond for each file, so each command that must feel instant adds only one.
      codeSplitting: {
        groups: ["cli/main", "commands/lab", "commands/check", "commands/explain"].map((entry) => ({
          name: basename(entry),
          test: (id) => id.replaceAll("\\", "/").endsWith(`src/${entry}.ts`),
        })),
      },
    },
  });
}
