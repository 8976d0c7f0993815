#!/usr/bin/env bash
# Checks that the fuzzer's target still compiles. It is not run.
set -euo pipefail
cp Cargo.lock .fuzz
# Nothing is linked, so libFuzzer itself need not be compiled.
CUSTOM_LIBFUZZER_PATH="$PWD/target/libfuzzer.a" \
    cargo clippy -q --manifest-path .fuzz/Cargo.toml --target-dir target/fuzz -- -D warnings
cargo fmt --check --manifest-path .fuzz/Cargo.toml
