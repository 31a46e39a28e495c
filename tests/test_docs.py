"""Follows the links of the README and the docs, runs their commands, and compares what they print.

In a `console` block, a line `$ nbsim ...` is a command and the lines under it are its output, in
which `...` stands for any lines. The commands of one document share an empty folder. A block
under the comment `<!-- file: NAME -->` is first saved there under that name.

With NBSIM_UPDATE_DOCS=1, outputs that differ are rewritten in place.
"""

import os
import re
import shlex
from difflib import SequenceMatcher
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SKIP = "..."
BLOCK = re.compile(
    r"^(?:<!-- file: (?P<file>\S+) -->\n+)?```(?P<kind>\w*)\n(?P<body>.*?)^```$", re.M | re.S
)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
DOCUMENTS = [path for path in PAGES if "```console\n" in path.read_text(encoding="utf-8")]


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    """The headings, as GitHub spells them in a link."""
    headings = re.findall(r"(?m)^#+ (.*)$", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_and_anchor_resolves():
    broken = []
    for page in PAGES:
        for path, anchor in LINK.findall(prose_of(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.relative_to(ROOT)}: {path}#{anchor}")
    assert not broken


def lines_of(text):
    """The hash in a result folder's name changes with the source, so it is left out."""
    text = re.sub(r"(results/[\w-]+-)[0-9a-f]{8}\b", r"\1HASH", text)
    return [line.rstrip() for line in text.rstrip().splitlines()]


def agrees(shown, printed):
    pattern = "".join(r"(?:.*\n)*?" if line == SKIP else re.escape(line) + "\n" for line in shown)
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in printed)) is not None


def updated(shown, printed):
    """What was printed, cut where `shown` is cut: at the lines most like those beside a `...`."""

    def most_like(line, start):
        def likeness(index):
            texts = (re.sub(r"[\d.,\s]+", " ", each) for each in (line, printed[index]))
            return SequenceMatcher(None, *texts).ratio()

        return max(range(start, len(printed)), key=likeness, default=start)

    pieces = [piece.splitlines() for piece in re.split(r"(?m)^\.\.\.$\n?", "\n".join(shown))]
    lines, stop = [], 0
    for index, piece in enumerate(pieces):
        if index:
            lines.append(SKIP)
        if piece or len(pieces) == 1:
            start = most_like(piece[0], stop) if index else 0
            is_last = index == len(pieces) - 1
            stop = len(printed) if is_last else most_like(piece[-1], start + len(piece) - 1) + 1
            lines += printed[start:stop]
    return lines


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    listed = {ROOT / path for path, _ in LINK.findall(prose_of(readme))}
    assert [page.name for page in pages if page not in listed] == []


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.name)
def test_commands_print_what_the_document_shows(document, cli):
    def run_command(found):
        program, *arguments = shlex.split(found[1].replace("\\\n", " "), comments=True)
        assert program == "nbsim", f"other commands belong in an sh block: {found[1]}"
        result = cli(*arguments)
        shown, printed = lines_of(found[2]), lines_of(result.output)
        if result.exit_code == 2:
            assert any(line.startswith("nbsim:") for line in shown), result.output
        if agrees(shown, printed):
            return found[0]
        return "".join(f"{line}\n" for line in [f"$ {found[1]}", *updated(shown, printed)])

    def run_block(found):
        if found["file"]:
            Path(found["file"]).write_text(found["body"], encoding="utf-8")
        if found["kind"] != "console":
            return found[0]
        return f"```console\n{COMMAND.sub(run_command, found['body'])}```"

    written = document.read_text(encoding="utf-8")
    true = BLOCK.sub(run_block, written)
    if os.environ.get("NBSIM_UPDATE_DOCS") != "1":
        assert written == true, "if the new output is right, run again with NBSIM_UPDATE_DOCS=1"
    elif true != written:
        document.write_text(true, encoding="utf-8")


def test_dots_stand_for_any_lines_and_nothing_else_does():
    printed = ["title", "a 1", "b 2", "end"]
    assert agrees(["...", "a 1", "...", "b 2", "..."], printed)
    assert not agrees(["...", "a 2", "..."], printed)
    assert not agrees(["title", "a 1"], printed)
    assert not agrees(["...", "b 2", "...", "a 1", "..."], printed)


def test_an_update_keeps_the_cuts():
    printed = ["title", "first 1.5", "second 22", "note", "end 3"]
    shown = ["...", "first 1", "second 2", "...", "end 4"]
    assert updated(shown, printed) == ["...", "first 1.5", "second 22", "...", "end 3"]
    assert updated([], printed) == printed
