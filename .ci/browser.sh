#!/usr/bin/env bash
# Opens the built book in Chromium and Firefox.
set -euo pipefail
cargo run -q --locked
npm --prefix tests/browser test
