#!/usr/bin/env bash
# Installs the command as others would, and uses it with no source in reach.
# With RECOUNT set to a command that holds the book, it tries that one and installs nothing.
set -euo pipefail
# shellcheck source=.ci/expect.sh
source .ci/expect.sh

# One installation tries both the packaged crate and git, from a repository that holds the package.
install() {
    local repository name commit
    repository=$(mktemp -d "$scratch/recount-package-XXXXXXXX")
    name=$(basename "$repository")
    cargo package -q --locked --allow-dirty --no-verify --target-dir "$scratch/target"
    tar -xzmf "$scratch"/target/package/recount-*.crate -C "$repository" --strip-components 1
    # In a repository cargo looks at every crate, and must find only one command.
    git ls-files -z '*/Cargo.toml' | xargs -0 dirname -z | xargs -0 git ls-files -z |
        xargs -0 cp --parents -t "$repository"
    git -C "$repository" init -q
    git -C "$repository" add --all --force
    git -C "$repository" -c user.name=CI -c user.email=ci@example.com -c commit.gpgsign=false \
        commit -q --no-verify -m "The packaged crate"
    commit=$(git -C "$repository" rev-parse HEAD)

    # The dev profile shares the checkout's dependencies. The rest makes our own code as in a release.
    copy_dependencies "$scratch/target"
    RECOUNT_EMBED=1 cargo install -q --locked --debug --git "file://$repository" \
        --config profile.dev.package.recount.debug-assertions=false \
        --config profile.dev.package.recount.overflow-checks=false \
        --config profile.dev.package.recount.incremental=false \
        --target-dir "$scratch/target" --root "$scratch/installed"
    RECOUNT="$scratch/installed/bin/recount"
    passes 'Made a book' "$RECOUNT" new "$scratch/from-git"
    has "$scratch/from-git/Cargo.toml" "git = \"file://$repository/?\", rev = \"${commit:0:7}"

    echo "Its source is then deleted"
    rm -rf "$repository" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$name"-*
    fails 'is gone.*--from' "$RECOUNT" new "$scratch/orphan"
}

if [ -z "${RECOUNT:-}" ]; then
    echo "Installed from git, the packaged crate gives a new book that commit"
    install
fi
RECOUNT=$(realpath "$RECOUNT")

echo "It renders our book in an empty folder, with no cargo, and gives the same pages"
"$built" build --out "$scratch/compiled"
cd "$(mktemp -d -p "$scratch")"
passes 'target/book/index.html' env -i PATH=/nowhere "$RECOUNT"
has "$log" 'every one that rustdoc would run'
has target/book/appendix/ledger.html '\.html#battle-million'
diff -r "$scratch/compiled" target/book

echo "A cell within it that is stopped is named"
fails_at 'book/hats/[a-z-]+\.md:[0-9]+' 'hats-[a-z-]+: it was stopped' \
    env MDBOOK_PREPROCESSOR__RECOUNT__TIMEOUT=0.000001 "$RECOUNT" verify --json

echo "It checks another book, and not its own"
cp -r "$checkout/.ci/guide" "$scratch/guide"
cd "$scratch/guide"
passes 'tests/Cargo.toml' "$RECOUNT" init
cp "$checkout/Cargo.lock" tests
passes 'book/index.html' "$RECOUNT"
has book/index.html 'near pi: 3.1429'

echo "A release build holds the book unasked"
cd "$checkout"
script=$(cargo build -q --locked --message-format json | python3 -c '
import json, sys
for message in map(json.loads, sys.stdin):
    if message.get("target", {}).get("src_path") == sys.argv[1]:
        print(message["filenames"][0])
' "$(realpath build.rs)")
PROFILE=release OUT_DIR=$scratch "$script" >"$log"
has "$scratch/embedded.rs" '"book/SUMMARY.md"' 'cell_0'
