#!/usr/bin/env bash
# Installs what CI needs beyond Rust, Node and Python, where .ci/run puts it on the PATH.
set -euo pipefail
tools="$PWD/target/tools"

if ! hash chromium-headless-shell firefox-esr pdftoppm shellcheck 2>/dev/null; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends \
        chromium-headless-shell firefox-esr fonts-dejavu-core poppler-utils shellcheck >/dev/null
fi

if [[ "$(mdbook --version 2>/dev/null)" != "mdbook v0.5."* ]]; then
    # A ready-built mdBook saves some minutes.
    if ! micromamba create -y -q -p "$tools/mdbook" -c conda-forge 'mdbook=0.5'; then
        cargo install --locked --root "$tools/mdbook" --version '^0.5' mdbook
    fi
fi

if ! command -v actionlint >/dev/null; then
    micromamba create -y -q -p "$tools/actionlint" -c conda-forge 'actionlint=1.7' ||
        GOBIN="$tools/actionlint/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
fi

python3 -m venv "$tools/python"
"$tools/python/bin/pip" install -q 'ruff==0.17.8' 'mypy==2.5.0'
npm --prefix tests/browser ci --no-audit --no-fund
