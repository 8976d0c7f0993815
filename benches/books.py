"""Times the command on books that are made here, of several sizes.

Usage: python3 benches/books.py RECOUNT...    (needs mdbook and GNU time)

Each argument is an installed command. A book with no crate is timed against `mdbook test`, with
nothing cached. The other books use this checkout's library, and are timed once that is built.
"""

import os
import sys
import tempfile
from pathlib import Path

from book_copy import CHECKOUT
from editing import measure

BLOCK = """```rust
let words: Vec<String> = (0..{size}).map(|n| format!("word {{n}}")).collect();
let letters: usize = words.iter().map(String::len).sum();
assert!(letters >= {size} * 6);
println!("{{letters}} letters");
```
"""
TABLE = """```rust
use recount::notebook::*;

let rows = (0..{rows}_u64).map(|n| row![n, n * n, format!("row {{n}}"), n as f64 / 7.0]);
table("Squares", ["n", "Square", "Name", "Seventh"], rows.collect::<Vec<_>>());
```
"""
SEVENTHS = """```rust
use recount::{{exact::*, notebook::*}};

let sevenths = ByInput::new("n").with(1..={ties}, |n| ratio(n, 7));
show("sevenths", sevenths).named("sevenths");
```
"""


def write_book(root: Path, chapters: list[str], settings: str) -> None:
    """Makes a book of these chapters, with some lines in its `book.toml`."""
    (root / "src").mkdir(parents=True)
    links = (f"- [Chapter {n}](c{n}.md)\n" for n in range(len(chapters)))
    (root / "src/SUMMARY.md").write_text("".join(links))
    for number, chapter in enumerate(chapters):
        (root / f"src/c{number}.md").write_text(f"# Chapter {number}\n\n{chapter}")
    (root / "book.toml").write_text(f'[rust]\nedition = "2021"\n{settings}')


def preprocessor(recount: str) -> str:
    """The settings that `recount init` would add."""
    return (
        f'[preprocessor.recount]\ncommand = "{recount} preprocess"\n'
        'renderers = ["html"]\nbefore = ["links"]\n'
    )


def time_blocks(folder: Path, recount: str, blocks: int) -> None:
    """A book with no crate, and ten blocks to a chapter."""
    texts = [BLOCK.format(size=size) for size in range(1, blocks + 1)]
    chapters = ["\n".join(texts[at : at + 10]) for at in range(0, blocks, 10)]
    ours, stock = folder / f"blocks-{blocks}", folder / f"stock-{blocks}"
    write_book(ours, chapters, preprocessor(recount))
    write_book(stock, chapters, "")
    print(f"{blocks} blocks")
    print("  verify, nothing cached:", measure(ours, recount, "verify"))
    print("  mdbook test:", measure(stock, "mdbook", "test"))
    print("  mdbook build, with us:", measure(ours, "mdbook", "build"))
    print("  mdbook build, alone:", measure(stock, "mdbook", "build"))


def time_on_crate(root: Path, recount: str, chapter: str, command: str) -> str:
    """One command on a book whose cell has been compiled."""
    manifest = f'manifest = "{CHECKOUT / "Cargo.toml"}"\n'
    cell = chapter[: chapter.rindex("```") + 4]
    write_book(root, [cell], preprocessor(recount) + manifest)
    measure(root, recount, "verify")
    (root / "src/c0.md").write_text(f"# Chapter 0\n\n{chapter}")
    return measure(root, recount, command)


def main(commands: list[str]) -> None:
    """Times each command in turn."""
    for command in commands:
        recount = str(Path(command).resolve())
        print(recount)
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
            for blocks in (20, 200, 1000):
                time_blocks(folder, recount, blocks)
                os.environ["XDG_CACHE_HOME"] += "-new"
            for rows in (5000, 50_000):
                root, table = folder / f"rows-{rows}", TABLE.format(rows=rows)
                print(f"{rows} rows:", time_on_crate(root, recount, table, "build"))
            for ties in (2000, 20_000):
                lines = (f"It is [0.001](=sevenths@{n}).\n" for n in range(1, ties + 1))
                chapter = "\n".join([SEVENTHS.format(ties=ties), *lines])
                root = folder / f"ties-{ties}"
                print(f"{ties} ties:", time_on_crate(root, recount, chapter, "update"))


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
