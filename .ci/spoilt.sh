#!/usr/bin/env bash
# Spoils a copy of the book in several ways, and checks that each one is caught.
set -euo pipefail
# shellcheck source=.ci/expect.sh
source .ci/expect.sh
# Built dependencies are copied, not shared: cargo would mistake one copy of the crate for another.
mkdir -p "$scratch/copy/target"
cp -a target/debug "$scratch/copy/target"
git ls-files -z | xargs -0 cp --parents -t "$scratch/copy"
cd "$scratch/copy"

echo "A new chapter, saved on Windows, with a space in its name"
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
echo '- [Two dice](two%20dice.md)' >>book/SUMMARY.md
page='target/book/two dice.html'
# The chapter's cells, and the test in lib.rs that covers the text.
doctests=(cargo test --doc -- dice lib.rs)
passes 'claims hold' cargo run -q
has "$page" 'rolled 4'
passes 'two dice.md .* ok' "${doctests[@]}"
cp -r target/book "$scratch/good"

# caught TEXT CAUSE: every way to check the book fails, and gives this cause for that text's line.
caught() {
    local message
    message="$(at "$chapter" "$1"): .*$2"
    fails "$message" cargo run -q
    fails "$message" cargo run -q -- verify
    fails "$message" "${doctests[@]}"
    fails "$message" mdbook build
}

echo "A wrong tie"
spoil "$chapter" 's/are \[36\]/are [37]/'
caught '[37]' 'expected 37'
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
fails "$(at "$chapter" 'roll: ()')" mdbook build
mend
spoil "$chapter" 's/rust,confirmed/rsut,confirmed/'
fails "$chapter:3: unknown fence" "${doctests[@]}"
mend

echo "A digit that the Night King's write-up prints"
spoil book/battle/recount.md 's/"0.5114"/"0.5115"/'
fails 'book/battle/recount.md:[0-9]+: battle-.*0.5115, computed 0.5113' cargo run -q
mend
diff -r "$scratch/good" target/book

echo "The server says why a build failed, and recovers on the next good save"
serve
spoil "$chapter" 's/are \[36\]/are [37]/'
soon "$log" "$(at "$chapter" '[37]'): .*expected 37"
sed 's/u8 = 4/u8 = 5/' "$scratch/sound" >"$chapter"
soon "$page" 'rolled 5'
stop_serving

echo "A bug in the library, just after a good run"
passes 'ok +confirmed' cargo run -q -- verify battle-recursion
spoil src/battle/rules.rs 's/self.dead += 1/self.dead += 2/'
fails 'FAILED' cargo run -q -- verify battle-recursion
