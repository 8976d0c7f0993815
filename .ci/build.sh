#!/usr/bin/env bash
# Compiles the command and the tests, once for all the later steps.
set -euo pipefail
cargo test --locked --no-run
cargo build --locked
