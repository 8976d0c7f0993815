#!/usr/bin/env bash
# Uses the command as an author would, outside the checkout: on a new book, and on a guide that was
# written without it.
set -euo pipefail
# shellcheck source=.ci/expect.sh
source .ci/expect.sh
export CARGO_TARGET_DIR="$checkout/target/outside"
mkdir "$scratch/bin"
ln -s "$built" "$scratch/bin/recount"
without_recount=$(dirname "$(rustup which cargo)"):/usr/bin:/bin
PATH="$scratch/bin:$PATH"
cd "$scratch"

echo "A new book is checked, and its crate builds no renderer"
passes 'Made a book' recount new dice --from "$checkout"
cd dice
cp "$checkout/Cargo.lock" .
passes 'target/book/index.html' recount
lacks "$log" '[Ww]arning'
has target/book/dice.html 'id="dice-ten"' 'src/dice.rs' '<svg' 'recount/cell'
has target/book/ledger.html 'dice.html#dice-ten'
passes 'recount v' cargo tree --prefix none
lacks "$log" '^(mdbook|clap|colorous|math-core)'
cargo fmt --check
cargo clippy -q --all-targets -- -D warnings

echo "The manual's chapter takes one file and one line"
# shellcheck disable=SC2016 # These backticks are a fence.
sed -n '/^````markdown$/,/^````$/p' "$checkout/book/appendix/own-book.md" | sed '1d;$d' >book/two.md
echo '- [Two dice](two.md)' >>book/SUMMARY.md
passes 'target/book/index.html' recount
has target/book/ledger.html 'two.html#dice-seven'
passes 'two.md .* ok' cargo test
has "$log" 'every_throw_has_one_total ... ok'
fails "cannot run .recount." env PATH="$without_recount" cargo test --doc
cp -r target/book "$scratch/good"

echo "A spoilt digit, and a bug in the model"
spoil book/two.md 's/\[16.7%\]/[16.8%]/'
for command in recount 'recount verify' 'cargo test --doc' 'mdbook build'; do
    # shellcheck disable=SC2086 # It is a command with its arguments.
    fails_at "$(at book/two.md 16.8%)" 'the text has 16.8%' $command
done
mend
spoil src/dice.rs 's/1..=6/1..6/'
fails_at 'book/dice.md:[0-9]+' dice-ten recount --json
mend
diff -r "$scratch/good" target/book

echo "Cells use a dependency and a dev-dependency"
sed -i 's/^\[dependencies\]/&\nlibm = "0.2"/; s/^\[dev-dependencies\]/&\napprox = "0.7"/' Cargo.toml
cat >>book/two.md <<'MARKDOWN'

```rust
let side = libm::cbrt(dice::dice::ways(3, 10) as f64);
approx::assert_abs_diff_eq!(side, 3.0);
println!("a cube of side {side}");
```
MARKDOWN
passes 'HTML book written' mdbook build
has target/book/two.html 'a cube of side 3'

echo "What stock mdBook built is moved aside, and it may neither erase nor leak"
echo edited >target/book/withdrawn.html
passes 'recount-old/1' recount
has .recount-old/1/withdrawn.html edited
[ ! -e target/book/withdrawn.html ] || give_up "a withdrawn page is still in the site"
spoil book.toml '/^build-dir/d'
fails 'would erase' mdbook build
mend
echo credentials.json >>.gitignore
echo '{}' >book/credentials.json
fails 'would publish book/credentials.json' mdbook build
echo 'KEY=secret' >book/.env
fails 'would publish book/.env' timeout 300 mdbook serve --hostname 127.0.0.1 --port 0

echo "As the workflow builds it, with a second backend, no address leaves the book's sub-path"
printf '\n[output.markdown]\n' >>book.toml
passes 'pages/index.html' env MDBOOK_OUTPUT__HTML__SITE_URL=/dice/ recount build --out target/pages
for file in .env credentials.json; do
    [ ! -e "target/pages/$file" ] || give_up "$file is in the site"
done
has target/pages/404.html '<base href="/dice/">'
if grep -rnE "(href=|src=|url\()[\"']?/" --include '*.html' --include '*.css' target/pages |
    grep -v '<base '; then exit 1; fi

echo "A guide is adopted with no chapter changed, and each block gains its output"
cp -r "$checkout/.ci/guide" "$scratch/guide"
cd "$scratch/guide"
passes 'HTML book written' mdbook build
fails 'recount init' recount
passes 'tests/Cargo.toml' recount init
for file in src tests theme/head.hbs theme/page.css; do diff -r "$checkout/.ci/guide/$file" "$file"; done
cp "$checkout/Cargo.lock" tests
for builder in recount mdbook; do
    passes 'book is at|book written' "$builder" build
    has book/index.html 'near pi: 3.1429' 'content="fractions"'
    has book/lowest-terms.html 'common factor: 21' 'doubled: 2142' 'left_to_the_reader'
done

echo "It gains a chapter, which fails once a digit is spoilt"
echo '- [Halves](halves.md)' >>src/SUMMARY.md
cat >src/halves.md <<'MARKDOWN'
# Halves

```rust
let (half, rest) = num_integer::div_rem(1071, 2);
assert_eq!(half, 535);
println!("left over: {rest}");
```
MARKDOWN
passes 'book/index.html' recount
has book/halves.html 'left over: 1'
spoil src/halves.md 's/535/536/'
for builder in recount mdbook; do
    fails_at "$(at src/halves.md 536)" 'right: 536' "$builder" build
done
mend

echo "A claim that only asserts is told how to record a check"
spoil src/halves.md 's|^...rust$|&,new:halves-odd\n// An odd number has no half.|'
fails_at src/halves.md:3 equal recount
