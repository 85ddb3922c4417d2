import { build, type Plugin } from "esbuild";

/** Bundled CommonJS libraries expect these. */
const COMMONJS_GLOBALS = [
  'import { createRequire as __createRequire } from "node:module";',
  "const require = __createRequire(import.meta.url), __dirname = import.meta.dirname, __filename = import.meta.filename;",
].join("");

/** Ink imports React's developer tools only when DEV is set, but a bundle would import them always. */
const withoutDevtools: Plugin = {
  name: "without-devtools",
  setup(plugin) {
    plugin.onResolve({ filter: /^react-devtools-core$/ }, ({ path }) => ({ path, namespace: "empty" }));
    plugin.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "export default {}" }));
  },
};

/** One entry for each command, so that each loads only what it uses. The result needs nothing but Node. */
export async function bundle(): Promise<void> {
  await build({
    entryPoints: ["src/cli/keel.ts", "src/commands/*.ts"],
    outbase: "src",
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    charset: "utf8",
    format: "esm",
    platform: "node",
    target: "node20",
    jsx: "automatic",
    banner: { js: COMMONJS_GLOBALS },
    define: { "process.env.NODE_ENV": '"production"' },
    // Optional in oclif and in ssh2, which both go on without them.
    external: ["typescript", "cpu-features", "*.node"],
    plugins: [withoutDevtools],
    logLevel: "warning",
  });
}
