"""Times an author's work on the book, for each of some commits, in one run.

Usage: python3 benches/editing.py [--tenfold] COMMIT...    (needs mdbook and GNU time)

Each commit is cloned to a temporary folder. An edit is timed from saving the
chapter until `mdbook serve` sends a page that shows it. The server's log tells
our share of that from mdBook's own. With --tenfold, each commit is also timed
with ten times the chapters.
"""

import argparse
import os
import re
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PUZZLES = "battle|maze|hats|javelin"
PATIENCE = 120

# An edit takes a chapter and a number, and puts the number after it on the page.
Edit = Callable[[str, int], str]


def in_prose(chapter: str, number: int) -> str:
    """Adds a word to the first paragraph, and moves no line."""
    return chapter.replace("\n\n", f"\n\nmark{number + 1} ", 1)


def in_first_cell(chapter: str, number: int) -> str:
    line = f'println!("mark{{}}", {number} + 1);\n'
    return re.sub(r"(?m)^use recount.*;\n", lambda use: use[0] + line, chapter, count=1)


def measure(root: Path, *command: str) -> str:
    """The time of a command that must succeed, and its largest process."""
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["time", "-o", report.name, "-f", "%e %U %S %M", *command]
        subprocess.run(timed, cwd=root, check=True, capture_output=True)
        seconds, user, system, kilobytes = report.read().split()
    processor = float(user) + float(system)
    return f"{seconds} s ({processor:.0f} s of processor time), {int(kilobytes) // 1000} MB"


class Server(NamedTuple):
    address: str
    # Each line that it has logged, and when.
    log: list[tuple[str, float]]

    def shares(self) -> tuple[float, float]:
        """The time of the last build before mdBook began to render, and after."""
        while "HTML book written" not in self.log[-1][0]:
            time.sleep(0.03)
        started, rendering = (
            next(at for line, at in reversed(self.log) if words in line)
            for words in ("building has started", "Running the html backend")
        )
        return rendering - started, self.log[-1][1] - rendering


def wait_for(address: str, text: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            with urllib.request.urlopen(address) as page:
                if text in page.read().decode(errors="replace"):
                    return
        except OSError:
            pass  # The pages are gone while mdBook writes them.
        time.sleep(0.03)
    sys.exit(f"{address} never showed {text}")


@contextmanager
def served(root: Path) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["mdbook", "serve", "-n", "127.0.0.1", "-p", str(port)]
    process = subprocess.Popen(
        command, cwd=root, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    server = Server(f"http://127.0.0.1:{port}", [])
    lines = ((line, time.monotonic()) for line in process.stderr or [])
    threading.Thread(target=server.log.extend, args=[lines], daemon=True).start()
    try:
        wait_for(f"{server.address}/index.html", "</html>")
        yield server
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def time_edits(root: Path, server: Server, edit: Edit, chapters: list[str]) -> str:
    times, shares = [], []
    for index, name in enumerate(chapters):
        file, number = root / f"book/{name}.md", time.time_ns() % 10**9
        edited = edit(file.read_text(), number)
        # mdBook looks for changes once a second, so the saves are spread over one.
        time.sleep(1.5 + index / len(chapters))
        start = time.monotonic()
        file.write_text(edited)
        wait_for(f"{server.address}/{name}.html", f"mark{number + 1}")
        times.append(time.monotonic() - start)
        shares.append(server.shares())
    low, middle, high = min(times), statistics.median(times), max(times)
    ours, mdbooks = (statistics.median(share) for share in zip(*shares, strict=True))
    return (
        f"median {middle:.2f} s ({low:.2f} to {high:.2f}, {len(times)} edits); "
        f"ours {ours:.2f} s, which is {ours / mdbooks:.1f} times mdBook's {mdbooks:.2f} s"
    )


def grow_tenfold(root: Path) -> None:
    """Adds nine copies of each puzzle, with ids and names of their own."""
    book = root / "book"
    summary = (book / "SUMMARY.md").read_text()
    links = "".join(re.findall(rf"(?m)^ *- \[.*\]\((?:{PUZZLES})/.*\n", summary))
    # The puzzle's name, at the start of an id or as the folder of a link.
    name = re.compile(
        rf"(?<![\w-])(?<!src/)(?<!appendix/)(?<!reading.md#)({PUZZLES})(?=-[a-z]|/)"
    )
    config = (root / "book.toml").read_text()
    for letter in "abcdefghi":
        for puzzle in PUZZLES.split("|"):
            shutil.copytree(book / puzzle, book / f"{puzzle}{letter}")
            for file in (book / f"{puzzle}{letter}").glob("*.md"):
                file.write_text(name.sub(rf"\1{letter}", file.read_text()))
            config = config.replace(f'"{puzzle}",', f'"{puzzle}", "{puzzle}{letter}",')
        summary += name.sub(rf"\1{letter}", links)
    (book / "SUMMARY.md").write_text(summary)
    (root / "book.toml").write_text(config)


def report(root: Path, chapters: list[str]) -> None:
    print("  warm verify:", measure(root, "cargo", "run", "-q", "--", "verify"))
    print("  warm build:", measure(root, "cargo", "run", "-q"))
    print("  mdbook build:", measure(root, "mdbook", "build"))
    with served(root) as server:
        again = ["battle/recount"] * 7
        print("  one chapter's prose:", time_edits(root, server, in_prose, again))
        print("  its cell:", time_edits(root, server, in_first_cell, again))
        print("  prose:", time_edits(root, server, in_prose, chapters[:10]))
        print("  cell:", time_edits(root, server, in_first_cell, chapters))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="+")
    parser.add_argument("--tenfold", action="store_true")
    arguments = parser.parse_args()
    for commit in arguments.commits:
        with tempfile.TemporaryDirectory() as folder:
            root, checkout = Path(folder), Path(__file__).parent.parent
            subprocess.run(["git", "clone", "-q", checkout, root], check=True)
            subprocess.run(["git", "checkout", "-q", commit], cwd=root, check=True)
            subprocess.run(["cargo", "fetch", "-q"], cwd=root, check=True)
            print(commit, "first run:", measure(root, "cargo", "run", "-q"))
            summary = (root / "book/SUMMARY.md").read_text()
            chapters = re.findall(rf"\(((?:{PUZZLES})/.*)\.md\)", summary)
            chapters = [it for it in chapters if not it.endswith("scorecard")]
            report(root, chapters)
            if arguments.tenfold:
                grow_tenfold(root)
                print(commit, "tenfold:", measure(root, "cargo", "run", "-q"))
                report(root, chapters)


if __name__ == "__main__":
    main()
