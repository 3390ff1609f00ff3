#!/bin/bash
# Lints the benchmarks and checks their results on small workloads. Nothing is timed.
export CARGO_TARGET_DIR="$PWD/target"
manifest=(--manifest-path benchmarks/Cargo.toml)
cargo fmt "${manifest[@]}" --check
cargo clippy "${manifest[@]}" --all-targets -- -D warnings
cargo test "${manifest[@]}" --bench figures -- --quick
