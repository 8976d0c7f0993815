#!/usr/bin/env bash
# Takes each released book as git has it, upgrades it as the changelog says, and verifies it with
# today's command and against today's library.
set -euo pipefail
# shellcheck source=.ci/expect.sh
source .ci/expect.sh
export MDBOOK_PREPROCESSOR__RECOUNT__MANIFEST="$checkout/Cargo.toml"

# unpack COMMIT: goes to a copy of that commit's book. Its source is only for the chapters to list.
unpack() {
    git -C "$checkout" cat-file -e "$1^{commit}" 2>"$log" ||
        give_up "the released commit $1 is missing: in a shallow clone, run \`git fetch --unshallow\`"
    echo "The book of ${1:0:7}"
    cd "$(mktemp -d -p "$scratch")"
    git -C "$checkout" archive "$1" book book.toml src theme | tar -x
}

# holds CLAIMS: once it is upgraded, the book in this folder has this many claims, and all hold.
holds() {
    "$built" update --unchecked >"$log" 2>&1 || give_up "the book could not be upgraded"
    passes "^All $1 claims hold" "$built" verify
}

unpack 0eb7bf87de0f16d078f4e4443e9d6684671a615c
holds 129

unpack 75017f406f97cda1b8caa3784ecfee1fd0b492c2
holds 119

unpack 9f0c031fc9d657e3800f56553e24106cc60b6627
# One claim calls `repeated_coin_bounds`, which is withdrawn. It goes, with the text that quotes it.
sed -i '/new:hats-repeated-bracket$/,/(=hats-floor)/d' book/hats/repeated.md
sed -i '/(=hats-floor)/d' book/hats/ultimate.md
holds 91
