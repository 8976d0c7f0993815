#!/usr/bin/env bash
# Uses the crate as a reader would: as a library, without the command.
set -euo pipefail
# shellcheck source=.ci/expect.sh
source .ci/expect.sh

echo "The library alone has no renderer"
passes 'recount v' cargo tree --no-default-features --edges normal,build --prefix none
lacks "$log" '^(mdbook|clap|colorous|math-core|pulldown)'

echo "Every cell, as the page shows it, runs in a reader's own crate"
mkdir -p "$scratch/reader/src"
"$built" cells --program >"$scratch/reader/src/main.rs"
cp Cargo.lock "$scratch/reader"
# With a new book's profile and folder, it shares the library that the step `own-book` built.
cat >"$scratch/reader/Cargo.toml" <<TOML
[package]
name = "reader"
edition = "2024"

[dependencies]
recount = { path = "$checkout", default-features = false }

[profile.dev]
opt-level = 1
debug = false
package.reader.opt-level = 0
TOML
passes 'rounds to 0.5078' \
    cargo run -q --manifest-path "$scratch/reader/Cargo.toml" --target-dir target/outside
