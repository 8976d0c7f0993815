#!/usr/bin/env bash
# Times whole commands against the Night King write-up's Python script, in one run.
# Usage: benches/commands.sh SCRIPT.py [COMMIT...]    (needs hyperfine, and SciPy for the last part)
# The command of each other commit is timed beside this checkout's.
set -euo pipefail
script=$(realpath "${1:?give the path of the Python script from the write-up}")
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo build -q --release
recount=$PWD/target/release/recount
mkdir "$scratch/installed"
cp "$recount" "$scratch/installed/checkout"
for commit in "${@:2}"; do
    git clone -q . "$scratch/$commit"
    (cd "$scratch/$commit" && git checkout -q "$commit" && cargo build -q --release)
    cp "$scratch/$commit/target/release/recount" "$scratch/installed/$commit"
done

# Away from any book, the command checks the one that it holds.
pushd "$scratch/installed" >/dev/null
table="frontier 1 2 3 4 5 6 8 10 15 20 --simulate 20000"
armies=$(python3 "$script" | sed -E 's/.* L= *([0-9]+) .*/\1/')
timed=()
for command in ./*; do
    # All must find the same armies. `verify` checks itself, and hyperfine stops if it fails.
    diff <(echo "$armies") <(xargs "$command" <<<"$table" | awk 'NR > 1 { print $2 }')
    timed+=("$command $table" "$command verify")
done
hyperfine --shell none --warmup 1 --min-runs 10 "${timed[@]}" "python3 '$script'"
popd >/dev/null

cargo bench -q --bench battle
python3 benches/scipy_frontier.py "$recount"
