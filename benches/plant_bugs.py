"""Plants each bug of bugs.toml in a copy of the library, and sees which claims turn red.

Usage: python3 benches/plant_bugs.py [PUZZLE ...]

The copy is compiled once, with every bug behind a switch. A claim counts as red only if its own
cell fails. The script fails if some claim never fails a check.
"""

import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from book_copy import CHECKOUT, PUZZLES, build_command, copy_book

SWITCH = """
fn planted() -> usize {
    static BUG: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| std::env::var("BUG").unwrap().parse().unwrap());
    *BUG
}
"""

# How a cell fails without a failed check.
CRASH = re.compile(r"panicked|it returned an error|its process died|it was stopped")


class Bug(NamedTuple):
    """One expression of the library, and what takes its place."""

    file: str
    old: str
    new: str
    after: str = ""


def locate(bug: Bug, rust: str) -> tuple[int, int]:
    """The span of a bug's expression."""
    if (count := rust.count(bug.after or bug.old)) != 1:
        sys.exit(
            f"src/{bug.file} holds `{bug.after or bug.old}` {count} times, not once"
        )
    if (start := rust.find(bug.old, rust.index(bug.after))) < 0:
        sys.exit(f"src/{bug.file} has no `{bug.old}` after `{bug.after}`")
    return start, start + len(bug.old)


def plant(bugs: list[Bug], source: Path) -> None:
    """Makes each bug happen when `BUG` is its place in the list, counted from 1."""
    for file in {bug.file for bug in bugs}:
        rust = (source / file).read_text()
        arms: defaultdict[tuple[int, int], str] = defaultdict(str)
        for number, bug in enumerate(bugs, 1):
            if bug.file == file:
                arms[locate(bug, rust)] += f"{number} => {bug.new}, "
        limit = len(rust)
        for start, end in sorted(arms, reverse=True):
            old = rust[start:end]
            if end > limit:
                sys.exit(f"two bugs overlap at `{old}` in src/{file}")
            choice = f"(match crate::planted() {{ {arms[start, end]}_ => {old} }})"
            rust, limit = rust[:start] + choice + rust[end:], start
        (source / file).write_text(rust)
    with (source / "lib.rs").open("a") as library:
        library.write(SWITCH)


def copy_crate(folder: Path) -> None:
    """Adds a manifest to the copy, for the library alone."""
    manifest = (CHECKOUT / "Cargo.toml").read_text()
    manifest = re.sub(r"(?m)^default = .*", "default = []", manifest)
    manifest = re.sub(r"(?m)^\[\[(test|bench)\]\]\n(.+\n)*", "", manifest)
    (folder / "Cargo.toml").write_text(manifest)
    shutil.copy(CHECKOUT / "Cargo.lock", folder)


def limit_cells() -> None:
    """A bug can make a cell run, or grow, for ever."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))


def verify(
    recount: Path, folder: Path, start: str, bug: int
) -> subprocess.CompletedProcess[str]:
    """Checks the claims whose ids start so, with one bug switched on, or none for 0."""
    target = CHECKOUT / "target" / "planted"
    run = subprocess.run(
        [recount, "verify", start, "--json"],
        cwd=folder,
        env=os.environ | {"BUG": str(bug), "CARGO_TARGET_DIR": str(target)},
        preexec_fn=limit_cells if bug else None,
        capture_output=True,
        text=True,
        check=False,
    )
    if not run.stdout or (bug == 0 and run.returncode != 0):
        sys.exit(f"`recount verify {start}` goes wrong with BUG={bug}\n{run.stderr}")
    return run


def first_line_of_code(file: str, fence: int) -> int:
    """The line after a claim's opening comment."""
    lines = (CHECKOUT / file).read_text().splitlines()[fence:]
    comment = takewhile(lambda line: line.lstrip().startswith("//"), lines)
    return fence + 1 + len(list(comment))


def endings(report: str) -> dict[str, str]:
    """How each claim's own cell ends: "check" if one fails, else "crash" or "green"."""
    found = {}
    for claim in json.loads(report):
        name = claim["id"]
        found[name] = "green"
        for failure in claim["failures"]:
            # A tie in the prose does not start with the claim's id.
            own = re.match(rf"{re.escape(claim['file'])}:(\d+): {name}: (.*)", failure)
            if not own or "never runs" in own[2]:
                continue
            if CRASH.match(own[2]):
                found[name] = "crash"
            # A tie in the opening comment is no check.
            elif int(own[1]) >= first_line_of_code(claim["file"], claim["line"]):
                found[name] = "check"
                break
    return found


def measure(recount: Path, folder: Path, puzzle: str, bugs: list[Bug]) -> bool:
    """Reports on one puzzle, and says whether every claim failed a check."""
    claims = endings(verify(recount, folder, f"{puzzle}-", 0).stdout)
    reds = {claim: Counter[str]() for claim in claims}
    noticed = Counter[str]()
    for number, bug in enumerate(bugs, 1):
        if bug.file.startswith(f"{puzzle}/"):
            claims = endings(verify(recount, folder, f"{puzzle}-", number).stdout)
            for claim, ending in claims.items():
                reds[claim][ending] += 1
            count = Counter(claims.values())
            noticed[next(it for it in ("check", "crash", "green") if count[it])] += 1
            what = f"{bug.file}: {bug.old} → {bug.new}"
            if count["green"] == len(claims):
                fails = verify(recount, folder, "", number).returncode
                what += f"  (the whole book {'fails' if fails else 'passes'})"
            print(
                f"{count['check']:3} fail {count['crash']:3} crash  {what}", flush=True
            )
    for claim, count in reds.items():
        print(f"{count['check']:3} fail {count['crash']:3} crash  {claim}")
    failing = sum(count["check"] > 0 for count in reds.values())
    print(
        f"{puzzle}: {failing} of {len(reds)} claims fail a check for some bug. "
        f"Of {noticed.total()} bugs, {noticed['check']} fail a check, "
        f"{noticed['crash']} only crash a cell, and {noticed['green']} go unnoticed.\n"
    )
    return failing == len(reds)


def main(puzzles: list[str]) -> None:
    """Measures the chosen puzzles, or all."""
    if not set(puzzles) <= set(PUZZLES):
        sys.exit(f"the puzzles are {', '.join(PUZZLES)}")
    listed = tomllib.loads((CHECKOUT / "benches" / "bugs.toml").read_text())
    bugs = [Bug(file, *texts) for file, entries in listed.items() for texts in entries]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy_book(folder)
        copy_crate(folder)
        plant(bugs, folder / "src")
        recount = build_command()
        verify(recount, folder, "", 0)
        results = [measure(recount, folder, it, bugs) for it in puzzles or PUZZLES]
    if not all(results):
        sys.exit("some claim never fails a check")


if __name__ == "__main__":
    main(sys.argv[1:])
