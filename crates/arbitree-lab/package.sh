#!/bin/sh
# Runs `cargo package` (or `cargo publish`) with the lab's page ready-made, so that installing needs no Node.js.
# Usage: crates/arbitree-lab/package.sh [package | publish] [CARGO OPTIONS]
set -eu
lab=$(cd "$(dirname "$0")" && pwd)
trap 'rm -rf "$lab/page"' EXIT
(cd "$lab/web" && npm ci --no-audit --no-fund && npm run build -- --outDir ../page --emptyOutDir)
[ $# -gt 0 ] || set -- package
# The page is not under version control, which cargo counts as dirty.
cargo "$@" --manifest-path "$lab/../../Cargo.toml" --workspace --allow-dirty
