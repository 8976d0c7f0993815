"""Times an author's work on the book, for each of some commits, in one run.

Usage: python3 benches/editing.py COMMIT...    (needs mdbook and GNU time)

Each commit is cloned to a temporary folder. An edit is timed from saving the
chapter until `mdbook serve` sends a page that shows it. The last commit is also
timed with ten times the chapters.
"""

import os
import re
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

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
        timed = ["time", "-o", report.name, "-f", "%e %M", *command]
        subprocess.run(timed, cwd=root, check=True, capture_output=True)
        seconds, kilobytes = report.read().split()
    return f"{seconds} s, {int(kilobytes) // 1000} MB"


def time_mdbook(root: Path) -> str:
    """How long stock mdBook takes over the chapters, once it has them back."""
    with subprocess.Popen(
        ["mdbook", "build"], cwd=root, stderr=subprocess.PIPE, text=True
    ) as build:
        lines = [(line, time.monotonic()) for line in build.stderr or []]
    start = next(at for line, at in lines if "Running the html backend" in line)
    return f"{lines[-1][1] - start:.2f} s"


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
def served(root: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["mdbook", "serve", "-n", "127.0.0.1", "-p", str(port)]
    quiet = subprocess.DEVNULL
    server = subprocess.Popen(command, cwd=root, stderr=quiet, start_new_session=True)
    try:
        wait_for(f"http://127.0.0.1:{port}/index.html", "</html>")
        yield f"http://127.0.0.1:{port}"
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


def time_edits(root: Path, site: str, edit: Edit, chapters: list[str]) -> str:
    times = []
    for index, name in enumerate(chapters):
        file, number = root / f"book/{name}.md", time.time_ns() % 10**9
        edited = edit(file.read_text(), number)
        # mdBook looks for changes once a second, so the saves are spread over one.
        time.sleep(1.5 + index / len(chapters))
        start = time.monotonic()
        file.write_text(edited)
        wait_for(f"{site}/{name}.html", f"mark{number + 1}")
        times.append(time.monotonic() - start)
    low, middle, high = min(times), statistics.median(times), max(times)
    return f"median {middle:.2f} s ({low:.2f} to {high:.2f}, {len(times)} edits)"


def grow_tenfold(root: Path) -> None:
    """Adds nine copies of each puzzle, with ids and names of their own."""
    book = root / "book"
    summary = (book / "SUMMARY.md").read_text()
    links = "".join(re.findall(rf"(?m)^- \[.*\]\((?:{PUZZLES})/.*\n", summary))
    # The puzzle's name, at the start of an id or as the folder of a link.
    name = re.compile(rf"(?<![\w-])(?<!src/)(?<!appendix/)({PUZZLES})(?=-[a-z]|/)")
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
    print("  mdBook's own part:", time_mdbook(root))
    with served(root) as site:
        print("  prose:", time_edits(root, site, in_prose, chapters[:10]))
        print("  cell:", time_edits(root, site, in_first_cell, chapters))


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for commit in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            root, checkout = Path(folder), Path(__file__).parent.parent
            subprocess.run(["git", "clone", "-q", checkout, root], check=True)
            subprocess.run(["git", "checkout", "-q", commit], cwd=root, check=True)
            subprocess.run(["cargo", "fetch", "-q"], cwd=root, check=True)
            print(commit, "first run:", measure(root, "cargo", "run", "-q"))
            summary = (root / "book/SUMMARY.md").read_text()
            chapters = re.findall(rf"\(((?:{PUZZLES})/.*)\.md\)", summary)
            report(root, chapters)
            if commit == sys.argv[-1]:
                grow_tenfold(root)
                print(commit, "tenfold:", measure(root, "cargo", "run", "-q"))
                report(root, chapters)


if __name__ == "__main__":
    main()
