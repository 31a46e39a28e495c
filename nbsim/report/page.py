"""One HTML file that loads nothing. Every text in it is escaped."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from nbsim.report.figures.picture import Picture
from nbsim.report.table import Table
from nbsim.report.words import printable

if TYPE_CHECKING:
    from jinja2 import Environment

MOST_ROWS = 300


@dataclass(frozen=True)
class Section:
    """A heading and what stands under it. An empty one is left out."""

    title: str
    sentences: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    tables: Sequence[Table] = ()
    folded_tables: Sequence[Table] = ()
    """Shown on a click."""
    html: str = ""
    """Made by `render_template`, and so already escaped."""


def render_page(title: str, subtitle: str, sections: Sequence[Section]) -> str:
    return render_template(
        "page.html", title=title, subtitle=subtitle, sections=sections, most_rows=MOST_ROWS
    )


def render_template(name: str, **values: object) -> str:
    return _environment().get_template(name).render(values)


@cache
def _environment() -> "Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda content: b64encode(content).decode()
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
