#!/usr/bin/env bash
# Lints the crate with the command and without, and its documentation. All run, whichever fails.
set -uo pipefail
status=0
trap 'status=1; echo "failed: $BASH_COMMAND"' ERR

cargo clippy -q --locked --all-targets -- -D warnings
cargo clippy -q --locked --all-targets --no-default-features -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc -q --locked --no-default-features --no-deps
exit "$status"
