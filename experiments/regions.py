"""The marked regions of the docs, which a script rewrites when it is given `--write`.

<!-- table: SCRIPT NAME -->
What SCRIPT.py printed with `common.print_table(..., region=NAME)`.
<!-- end -->
"""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
REGION = re.compile(
    r"^(?P<start><!-- table: (?P<script>\w+) (?P<name>[\w-]+) -->\n)"
    r"(?:(?!<!-- ).*\n)*(?P<end><!-- end -->)",
    re.M,
)


@dataclass
class Evidence:
    """What a script has made so far: tables in Markdown, by region, and figures."""

    tables: dict[str, str] = field(default_factory=dict)
    figures: list[Path] = field(default_factory=list)

    def write(self, script: str) -> None:
        """Rewrites all of the script's regions or none, and those figures that the docs show."""
        if missing := [name for name in names(script) if name not in self.tables]:
            raise OSError(f"nothing is written, since no table was made for: {', '.join(missing)}")

        def filled(region: re.Match[str]) -> str:
            if region["script"] != script:
                return region[0]
            return region["start"] + self.tables[region["name"]] + region["end"]

        for page in pages():
            text = page.read_text(encoding="utf-8")
            if (rewritten := REGION.sub(filled, text)) != text:
                page.write_text(rewritten, encoding="utf-8")
                print(f"Wrote {page}")
        for figure in self.figures:
            if (shown := DOCS / "figures" / figure.name).exists() and not shown.samefile(figure):
                shutil.copyfile(figure, shown)


def pages() -> list[Path]:
    return sorted(DOCS.rglob("*.md"))


def names(script: str) -> list[str]:
    found = (each for page in pages() for each in REGION.finditer(page.read_text(encoding="utf-8")))
    return [region["name"] for region in found if region["script"] == script]


def markdown(
    title: str, headers: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int
) -> str:
    def line(cells: Sequence[str]) -> str:
        escaped = (re.sub(r"([|~*])", r"\\\1", " ".join(cell.split())) for cell in cells)
        return f"| {' | '.join(escaped)} |\n"

    rule = "|---" * text_columns + "|---:" * (len(headers) - text_columns)
    return f"*{title}*\n\n{line(headers)}{rule}|\n{''.join(map(line, rows))}"
