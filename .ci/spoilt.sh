#!/usr/bin/env bash
# Spoils a copy of the book in several ways, and checks that each one is caught.
set -euo pipefail
# shellcheck source=.ci/expect.sh
source .ci/expect.sh
copy_dependencies "$scratch/copy/target"
git ls-files -z | xargs -0 cp --parents -t "$scratch/copy"
cd "$scratch/copy"
# The copy's library is spoilt below, but not its command, which so need not be compiled again.
cat >src/bin/recount/main.rs <<RUST
//! Hands over to the checkout's command.
use std::os::unix::process::CommandExt;
fn main() {
    let arguments = std::env::args_os().skip(1);
    panic!("{}", std::process::Command::new(r"$built").args(arguments).exec());
}
RUST

echo "A digit that the Night King's write-up prints"
printed=$(grep -rlF '"0.5114"' book/battle | head -n 1)
spoil "$printed" 's/"0.5114"/"0.5115"/'
fails_at "$printed:[0-9]+" '0.5115, computed 0.5113' cargo run -q -- verify battle-
mend

echo "A bug in the library, just after a good run"
passes 'ok +confirmed' cargo run -q -- verify battle-recursion
spoil src/battle/rules.rs 's/self.dead += 1/self.dead += 2/'
fails 'FAILED' cargo run -q -- verify battle-recursion
mend

echo "A new chapter, saved on Windows, with a space in its name"
# It is the only one, since every check below reads the whole book. These keys name the others.
rm -r book
mkdir book
export MDBOOK_PREPROCESSOR__RECOUNT__STRICT=false MDBOOK_OUTPUT__HTML='{}'
chapter='book/two dice.md'
printf '\xef\xbb\xbf' >"$chapter"
sed 's/$/\r/' >>"$chapter" <<'MARKDOWN'
# Two dice

```rust,confirmed:dice-throws
// Two dice can fall in [36](=dice-throws) ways.
use recount::notebook::*;

let throws = (1..=6).flat_map(|a| (1..=6).map(move |b| (a, b)));
equal("throws", throws.count(), published(36)).named("dice-throws");
```

There are [36](=dice-throws) throws.

```rust
let roll: u8 = 4;
assert!(roll <= 6, "no such face");
println!("rolled {roll}");
```

[source]: https://example.com/dice "Dice"
MARKDOWN
echo '- [Two dice](two%20dice.md)' >book/SUMMARY.md
page='target/book/two dice.html'
# The chapter's cells, and the test in lib.rs that covers the text.
doctests=(cargo test --doc -- dice lib.rs)
passes 'claim holds' cargo run -q
has "$page" 'rolled 4'
passes 'two dice.md .* ok' "${doctests[@]}"
cp -r target/book "$scratch/good"

# caught TEXT CAUSE: every way to check the book fails, and gives this cause for that text's line.
caught() {
    local place
    place=$(at "$chapter" "$1")
    fails_at "$place" "$2" cargo run -q
    fails_at "$place" "$2" cargo run -q -- verify
    fails_at "$place" "$2" "${doctests[@]}"
    fails_at "$place" "$2" mdbook build
}

echo "A wrong tie"
spoil "$chapter" 's/are \[36\]/are [37]/'
caught '[37]' 'the text has 37'
mend

echo "A wrong published value"
spoil "$chapter" 's/published(36)/published(35)/'
caught 'published(35)' 'expected 35, computed 36'
fails '"passed":false' cargo run -q -- verify dice-throws --json
mend

echo "A plain cell that fails"
spoil "$chapter" 's/u8 = 4/u8 = 7/'
caught 'no such face' 'no such face'
mend

echo "A cell that does not compile, and a claim that would not run"
spoil "$chapter" 's/roll: u8/roll: ()/'
fails_at "$(at "$chapter" 'roll: ()')" 'mismatched types' mdbook build
mend
spoil "$chapter" 's/rust,confirmed/rsut,confirmed/'
fails_at "$chapter:3" 'unknown fence' "${doctests[@]}"
mend
diff -r "$scratch/good" target/book

echo "The server says why a build failed, and recovers on the next good save"
serve
spoil "$chapter" 's/are \[36\]/are [37]/'
soon "$log" "$(at "$chapter" '[37]')"
soon "$log" 'the text has 37'
sed 's/u8 = 4/u8 = 5/' "$scratch/sound" >"$chapter"
soon "$page" 'rolled 5'
stop_serving
