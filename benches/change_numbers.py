"""Changes each number in the puzzles' text, and each sign and relation in its maths.

Usage: python3 benches/change_numbers.py [--builds N] [CHAPTER_OR_FOLDER ...]

It lists every change that survives, and then counts them. The scanner here shares nothing with
the book's own, so it can find what that one misses.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from book_copy import CHECKOUT, PUZZLES, build_command, copy_book

FENCE = re.compile(
    r"^ *```(?P<info>.*)\n(?P<opening>(?: *//.*\n)*)(?P<code>(?s:.*?))^ *```$",
    re.MULTILINE,
)
# Markup: addresses, tags, directives, the names of ties, and a list's own numbers.
UNSEEN = re.compile(
    r"\]\([^)\n]*\)|^\[\w+\]: \S+|</?[a-z]+(?: \w+=\"[^\"]*\")*>|\{\{#.*?\}\}"
    r"|\\tie\{.*?\}|^// Follows:.*|^[0-9]+\. ",
    re.MULTILINE,
)
MATHS = re.compile(r"\$\$[^$]+\$\$|\$[^$\n]+\$")
GIVEN = re.compile(r"\[[^\]]*\]\(=given\)|\\tie\{given\}\{")
PRINTED = re.compile(r"^// Printed:(?s:.*?)(?=^// [A-Z]\w+:)", re.MULTILINE)
# To change the 1 of `\text{d}J_1` is to rename a variable, which often leaves the same integral.
DIFFERENTIAL = re.compile(r"\\(?:text|mathrm)\{d\}[A-Za-z]_[0-9]")
RELATION = re.compile(r"[=<>]|\\(?:neq?|leq?|geq?|approx|equiv)(?![a-z])")
OPPOSITE = {
    **dict.fromkeys(["=", r"\approx", r"\equiv"], r"\ne "),
    **dict.fromkeys([r"\ne", r"\neq"], "="),
    **dict.fromkeys([r"\le", r"\leq"], r"\ge"),
    **dict.fromkeys([r"\ge", r"\geq"], r"\le"),
    "<": ">",
    ">": "<",
}
# TeX reads `\tfrac12` as two numbers.
NUMBER = re.compile(
    r"(?<=frac)[0-9]|[0-9]+(?:(?:,|\{,\})[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?|[⁰¹²³⁴-⁹]+|[¼-¾⅐-⅞]"
)
STRING = re.compile(r'"(?:[^"\\]|\\.)*"', re.DOTALL)
DRAWS = re.compile(r"\b(?:figure|explore|explore_two|table)\(")
NEXT = dict(zip("0123456789⁰¹²³⁴⁵⁶⁷⁸⁹+-−½", "1234567898¹²³⁴⁵⁶⁷⁸⁹⁸-++⅓", strict=True))
IN_WORDS = re.compile(
    r"\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty"
    r"|forty|fifty|hundred|thousand|[mbt]r?illion|half|quarter|twice)\b",
    re.IGNORECASE,
)

BLOCK = re.compile(r"^\|.*|(?:^(?!\|).+\n)*^(?!\|).+", re.MULTILINE)
# The command reports at most 500 problems in one run.
BATCH = 200


class Fence(NamedTuple):
    """A fenced block, by its offsets in the chapter."""

    claim: str | None
    whole: tuple[int, int]
    opening: tuple[int, int]
    code: tuple[int, int]


def fences(text: str) -> Iterator[Fence]:
    """Every fenced block of a chapter."""
    for found in FENCE.finditer(text):
        label = re.search(r":([a-z0-9-]+)", found["info"])
        claim = label[1] if label else None
        yield Fence(claim, found.span(), found.span("opening"), found.span("code"))


def line_at(text: str, offset: int) -> int:
    """The line of an offset, counted from 1."""
    return text.count("\n", 0, offset) + 1


class Change(NamedTuple):
    """A digit, a sign or a relation of a chapter, and the kind of place that it stands in."""

    chapter: str
    offset: int
    old: str
    place: str

    def apply(self, text: str) -> str:
        """Moves a number's last digit by one, or turns a sign or a relation round."""
        new = OPPOSITE.get(self.old) or NEXT.get(self.old, "½")
        return text[: self.offset] + new + text[self.offset + len(self.old) :]

    def describe(self, text: str) -> str:
        """Where it is, with what is changed marked."""
        at, end = self.offset, self.offset + len(self.old)
        around = f"{text[max(at - 40, 0) : at]}«{self.old}»{text[end : end + 30]}"
        where = f"{self.chapter}:{line_at(text, at)}"
        return f"{where}: {self.place}: {' '.join(around.split())}"


def blank(found: re.Match[str]) -> str:
    """Spaces in place of a match, so that offsets stay as they are."""
    return " " * len(found[0])


def readable(text: str) -> tuple[str, list[range]]:
    """A chapter with all but its text blanked out, and where the words typed in cells are."""
    seen, typed = list(text), []
    for fence in fences(text):
        kept = [range(*fence.opening)] if fence.claim else []
        if DRAWS.search(text, *fence.code):
            strings = STRING.finditer(text, *fence.code)
            wordy = (it for it in strings if re.search(r"[a-z] [a-z]", it[0]))
            kept += [range(*it.span()) for it in wordy]
            typed.append(range(*fence.code))
        for at in range(*fence.whole):
            if not any(at in span for span in kept):
                seen[at] = " "
    for span in typed:
        code = "".join(seen[span.start : span.stop])
        seen[span.start : span.stop] = re.sub(r"\{[\w:.?]*\}", blank, code)
    return UNSEEN.sub(blank, "".join(seen)), typed


def given(text: str) -> Iterator[range]:
    """Where each input, supposition and definition stands."""
    for found in GIVEN.finditer(text):
        end, depth = found.end(), int(found[0].endswith("{"))
        while depth:
            depth += {"{": 1, "}": -1}.get(text[end], 0)
            end += 1
        yield range(found.start(), end)


def scan(chapter: str, text: str) -> Iterator[Change]:
    """Every change to be tried in a chapter."""
    seen, typed = readable(text)
    places = [(span, "marked as given") for span in given(text)]
    places += [(range(*it.span()), "Printed lines") for it in PRINTED.finditer(text)]
    places += [(span, "captions") for span in typed]
    places += [
        (range(*it.span()), "differentials") for it in DIFFERENTIAL.finditer(text)
    ]
    olds = {it.end() - 1: it[0][-1] for it in NUMBER.finditer(seen)}
    for maths in MATHS.finditer(seen):
        span = range(*maths.span())
        relations = {it.start(): it[0] for it in RELATION.finditer(seen, *maths.span())}
        inline = "inline maths with a relation" if relations else "other inline maths"
        places.append((span, "displayed maths" if maths[0][1] == "$" else inline))
        olds |= relations | {at: seen[at] for at in span if seen[at] in "+-−"}
    for at, old in sorted(olds.items()):
        place = next((name for it, name in places if at in it), "words")
        yield Change(chapter, at, old, place)


def block_of(text: str, offset: int) -> range:
    """The lines of the fence, the table's row or the paragraph that holds an offset."""
    spans = [fence.whole for fence in fences(text)]
    spans += [found.span() for found in BLOCK.finditer(text)]
    start, end = next(span for span in spans if span[0] <= offset < span[1])
    return range(line_at(text, start), line_at(text, end) + 1)


def rounds(changes: list[Change], texts: dict[str, str]) -> Iterator[list[Change]]:
    """Changes that can be tried together, since each is in a block of its own."""
    blocks = defaultdict(list)
    for change in changes:
        block = block_of(texts[change.chapter], change.offset)
        blocks[change.chapter, block].append(change)
    for batch in zip_longest(*blocks.values()):
        yield [change for change in batch if change]


class Copy:
    """A copy of the book, which uses the checkout's library."""

    def __init__(self, folder: Path) -> None:
        copy_book(folder)
        self.folder, self.recount = folder, build_command()
        source = folder / "book"
        paths = sorted(it for it in source.rglob("*.md") if it.name != "SUMMARY.md")
        self.texts = {it.relative_to(source).as_posix(): it.read_text() for it in paths}

    def errors(self, command: str, changes: list[Change]) -> set[tuple[str, int]]:
        """The file and the line of each error that a command finds after some changes."""
        texts = dict(self.texts)
        for change in sorted(changes, reverse=True):
            texts[change.chapter] = change.apply(texts[change.chapter])
        for chapter, text in texts.items():
            (self.folder / "book" / chapter).write_text(text)
        manifest = str(CHECKOUT / "Cargo.toml")
        run = subprocess.run(
            [self.recount, command, "--json"],
            cwd=self.folder,
            env=os.environ | {"MDBOOK_PREPROCESSOR__RECOUNT__MANIFEST": manifest},
            capture_output=True,
            text=True,
            check=False,
        )
        lines = (it for it in run.stderr.splitlines() if it.startswith("{"))
        errors = [it for it in map(json.loads, lines) if it["severity"] == "error"]
        if run.returncode != bool(errors) or len(errors) > 2 * BATCH:
            sys.exit(f"`recount {command}` could not judge the book\n{run.stderr}")
        return {(error["file"], error["line"]) for error in errors}

    def catches(self, changes: list[Change]) -> Iterator[tuple[Change, bool]]:
        """Whether each change, of some in different blocks, gives an error in its own."""
        errors = self.errors("verify", changes)
        for change in changes:
            lines = block_of(self.texts[change.chapter], change.offset)
            yield change, any((f"book/{change.chapter}", it) in errors for it in lines)


def measure(copy: Copy, chapters: list[str], builds: int) -> None:
    """Tries every change, and then a sample of them again, each alone in a real build."""
    if copy.errors("build", []):
        sys.exit("the book fails before it is changed")
    changes = [it for chapter in chapters for it in scan(chapter, copy.texts[chapter])]
    caught: dict[Change, bool] = {}
    # A change within a cell's code could stop the cell, and so hide another's error.
    in_code = [it for it in changes if it.place == "captions"]
    in_text = [it for it in changes if it.place != "captions"]
    for batch in (*rounds(in_text, copy.texts), *rounds(in_code, copy.texts)):
        for start in range(0, len(batch), BATCH):
            caught.update(copy.catches(batch[start : start + BATCH]))
    for change in changes:
        if not caught[change]:
            print(change.describe(copy.texts[change.chapter]))

    print("\nChanged  Fail  Survive  Caught")
    for place in [*sorted({change.place for change in caught}), "all"]:
        count = Counter(caught[it] for it in caught if place in (it.place, "all"))
        share = count[True] / max(count.total(), 1)
        print(
            f"{count.total():7} {count[True]:5} {count[False]:8} {share:7.0%}  {place}"
        )
    words = sum(len(IN_WORDS.findall(readable(copy.texts[it])[0])) for it in chapters)
    print(f"About {words} numbers are in words, besides “one”, and were not changed.")

    sample = random.Random(0).sample(list(caught), min(builds, len(caught)))
    for change in sample:
        text = copy.texts[change.chapter]
        if bool(copy.errors("build", [change])) != caught[change]:
            sys.exit(f"a real build disagrees about {change.describe(text)}")
    failed = sum(caught[change] for change in sample)
    print(f"A real build agrees about {len(sample)} changes, of which {failed} fail.")


def main() -> None:
    """Measures the chosen chapters, or all but the appendix."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "chapters", nargs="*", default=["index.md", "reading.md", *PUZZLES]
    )
    parser.add_argument(
        "--builds", type=int, default=20, help="changes to build in earnest"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        copy = Copy(Path(name))
        chapters = []
        for start in arguments.chapters:
            found = [it for it in copy.texts if Path(it).is_relative_to(start)]
            chapters += found or sys.exit(f"book/ has no chapter or folder `{start}`")
        measure(copy, chapters, arguments.builds)


if __name__ == "__main__":
    main()
