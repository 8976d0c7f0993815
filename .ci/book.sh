#!/usr/bin/env bash
# Checks and builds the book in every way, and checks that they agree.
set -euo pipefail
# shellcheck source=.ci/expect.sh
source .ci/expect.sh

echo "Rustdoc passes every cell, and has the same cells as the command"
cargo test --locked --doc | tee "$scratch/doctests"
# A listing is among rustdoc's tests, as one that it ignores.
sed -nE 's|^test .*(book/.*\.md) - .*\(line ([0-9]+)\).* \.\.\. ok$|\1:\2|p' "$scratch/doctests" |
    sort >"$scratch/passed"
"$built" cells | sort >"$scratch/cells"
has "$scratch/cells" '^book/battle/'
diff "$scratch/passed" "$scratch/cells"

"$built" tamper

echo "Stock mdBook gives the same pages"
RAYON_NUM_THREADS=1 "$built" build --out "$scratch/one"
mdbook build --dest-dir "$scratch/stock-book"
# Its own styles and scripts, around the content, vary with its patch version.
content() { (cd "$1" && find . -name '*.html' -print0 | sort -z | xargs -0 sed -n '/<main>/,/<\/main>/p'); }
content "$scratch/stock-book" >"$scratch/stock"
has "$scratch/stock" 'id="battle-million"'
content "$scratch/one" | diff - "$scratch/stock"

echo "One thread and five give the same bytes"
RAYON_NUM_THREADS=5 cargo run -q
(cd "$scratch/one" && find . -type f -print0 | xargs -0 sha256sum) >"$scratch/sums"
(cd target/book && sha256sum --check --quiet "$scratch/sums")
