#!/usr/bin/env bash
# Every test but the doctests, which are the book's cells, and so belong to the step `book`.
set -euo pipefail
cargo test --locked --tests --no-fail-fast
