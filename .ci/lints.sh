#!/usr/bin/env bash
# The formatters and linters that compile no Rust. All of them run, whichever fails.
set -uo pipefail
status=0
trap 'status=1; echo "failed: $BASH_COMMAND"' ERR

cargo fmt --check
shellcheck --external-sources .ci/run .ci/*.sh benches/*.sh
actionlint .github/workflows/*.yml templates/pages.yml
cmp .github/workflows/pages.yml templates/pages.yml
ruff check --no-cache benches
ruff format --no-cache --check benches
mypy --strict --ignore-missing-imports --cache-dir target/mypy benches
npm --prefix tests/browser run lint
exit "$status"
