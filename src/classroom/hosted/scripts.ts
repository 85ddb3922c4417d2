import { hostedText } from "../../messages/bundle.ts";

const NODE_VERSION = "v22.11.0";

/** Gradescope runs this once, as root, while it builds the image. Ubuntu's own Node is too old. */
export const SETUP = `#!/usr/bin/env bash
set -euo pipefail
if node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b >= 2019 && a !== 21 ? 0 : 1)' 2>/dev/null; then
  exit 0
fi
command -v curl >/dev/null || { apt-get update && apt-get install -y curl ca-certificates; }
case "$(uname -m)" in aarch64 | arm64) arch=arm64 ;; *) arch=x64 ;; esac
from="\${KEEL_NODE_MIRROR:-https://nodejs.org/dist}/${NODE_VERSION}"
archive="node-${NODE_VERSION}-linux-$arch.tar.gz"
mkdir -p "\${KEEL_NODE:=/opt/keel-node}"
cd "$KEEL_NODE"
curl -fsSL --retry 3 -O "$from/$archive"
curl -fsSL --retry 3 "$from/SHASUMS256.txt" | grep " $archive$" | sha256sum -c -
tar -xzf "$archive" --strip-components=1
rm "$archive"
bin/node --version
`;

const CRASHED = JSON.stringify({
  score: 0,
  output: `${hostedText.crashed.zh}\n${hostedText.crashed.en}`,
  output_format: "text",
});

/** The fallback result is written first, so that there is one even if Node is missing or is killed. */
export const RUN_AUTOGRADER = `#!/usr/bin/env bash
cd "$(dirname "$0")"
[ -d source/keel ] || cd ..
mkdir -p results
cat > results/results.json <<'END'
${CRASHED}
END
PATH="\${KEEL_NODE:-/opt/keel-node}/bin:$PATH"
node source/keel/dist/cli/keel.js bundle gradescope --run . || echo "keel ended with status $?" >&2
`;

export const SH_LAUNCHER = `#!/bin/sh
self=$(readlink -f "$0" 2>/dev/null) || self=$0
exec node "$(dirname "$self")/dist/cli/keel.js" "$@"
`;

export const CMD_LAUNCHER = '@node "%~dp0dist\\cli\\keel.js" %*\r\n';
