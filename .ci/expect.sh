# shellcheck shell=bash
# What the steps that use the command share: a scratch folder, and ways to expect an outcome.
checkout=$PWD
cargo build -q --locked
# shellcheck disable=SC2034 # The steps use it.
built="$checkout/target/debug/recount"
scratch=$(mktemp -d)
log="$scratch/log.txt"
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

# give_up MESSAGE: ends the script, with what the last command printed.
give_up() {
    [ ! -f "$log" ] || cat "$log"
    echo "$1" >&2
    exit 1
}

# passes PATTERN COMMAND...: the command must succeed, and print this.
passes() {
    if ! "${@:2}" >"$log" 2>&1 || ! grep -qE -- "$1" "$log"; then
        give_up "\`${*:2}\` should have passed with: $1"
    fi
}

# fails PATTERN COMMAND...: the command must fail, and say why.
fails() {
    if "${@:2}" >"$log" 2>&1 || ! grep -qE -- "$1" "$log"; then
        give_up "\`${*:2}\` should have failed with: $1"
    fi
    echo "  caught by \`${*:2}\`"
}

# fails_at PLACE CAUSE COMMAND...: the same, and it must name this place, which is FILE:LINE.
fails_at() {
    fails "${@:2}"
    has "$log" "$1([^0-9]|$)"
}

# has FILE PATTERN...: the file must hold each of these.
has() {
    local pattern
    for pattern in "${@:2}"; do
        grep -qE -- "$pattern" "$1" || give_up "$1 should hold: $pattern"
    done
}

# lacks FILE PATTERN: no line of the file may hold this.
lacks() {
    [ -f "$1" ] || give_up "there is no $1"
    if grep -E -- "$2" "$1"; then give_up "$1 should not hold: $2"; fi
}

# spoil FILE SED_COMMAND: makes one change to the file, which `mend` undoes.
spoil() {
    spoilt=$1
    cp "$1" "$scratch/sound"
    sed "$2" "$scratch/sound" >"$1"
    if cmp -s "$1" "$scratch/sound"; then give_up "nothing to spoil in $1: $2"; fi
}

mend() { cp "$scratch/sound" "$spoilt"; }

# at FILE TEXT: how a message names the first line that holds this text.
at() { echo "$1:$(grep -nF -m 1 -- "$2" "$1" | cut -d: -f1)"; }

# copy_dependencies FOLDER: fills a target folder with what the checkout has built. The two cannot
# be one, since cargo would mistake one copy of the crate for the other.
copy_dependencies() {
    mkdir -p "$1/debug"
    find "$checkout/target/debug" -mindepth 1 -maxdepth 1 ! -name incremental \
        -exec cp -a -t "$1/debug" {} +
}

# soon FILE PATTERN: waits for the file to hold this, for as long as the server runs.
soon() {
    for _ in $(seq 1500); do
        if grep -qsE -- "$2" "$1"; then return; fi
        kill -0 "$server" || break
        sleep 0.2
    done
    give_up "$1 never came to hold: $2"
}

# serve: starts `mdbook serve` on any free port, and waits until it watches for changes.
serve() {
    : >"$log"
    mdbook serve --hostname 127.0.0.1 --port 0 >>"$log" 2>&1 &
    server=$!
    soon "$log" 'Watching for changes'
    # It takes its first look at the files just after it says so.
    sleep 2
}

stop_serving() {
    kill "$server"
    wait "$server" || true
    server=
}
