"""What `nbsim explain` prints, and the files of its folder."""

import io
from pathlib import Path

from nbsim.report.explain import sentences, tables
from nbsim.report.explain.grid import grid_of
from nbsim.report.figures.picture import Picture
from nbsim.report.page import Section, render_page
from nbsim.report.run_report import PAGE, write_json
from nbsim.report.settings_table import SettingValues
from nbsim.report.words import ABSOLUTE_PATH
from nbsim.study.explain.explanation import Explanation
from nbsim.study.folder import claim_folder, replacing
from nbsim.study.manifest import EXPLANATION

_ASSUMPTIONS = [
    "Each instant is counted once, for what the handshake was waiting for then. Computing or a "
    "timer that ran while the radio was busy anyway is not counted.",
    "Bytes are those of the whole connection, with its closing. Repetitions count once.",
]


def as_json(explanation: Explanation) -> str:
    text = io.StringIO()
    write_json(text, explanation.manifest.name, [explanation.as_json()])
    return text.getvalue()


def write_folder(explanation: Explanation, path: Path, overwrite: bool) -> None:
    from nbsim.report.explain.figures import draw_figures

    with claim_folder(path, explanation.manifest, overwrite) as folder:
        pictures = draw_figures(explanation)
        files = {EXPLANATION: as_json(explanation).encode()}
        files[PAGE] = _page(explanation, pictures).encode()
        for name, picture in pictures.items():
            files |= {f"{name}.png": picture.png, f"{name}.svg": picture.svg}
        folder.reserve(files)
        for name, content in files.items():
            with replacing(path / name, "wb") as file:
                file.write(content)


def _page(explanation: Explanation, pictures: dict[str, Picture]) -> str:
    def shown(*names: str) -> list[Picture]:
        return [pictures[name] for name in names if name in pictures]

    manifest, story = explanation.manifest, explanation.story
    settings = SettingValues([explanation.settings])
    every_message = tables.ladder_table("Every message", explanation.ladder)
    retried = sentences.findings(explanation.retry) if explanation.retry else []
    notices = (each for each in manifest.notices if not ABSOLUTE_PATH.search(each))
    sections = [
        Section("Findings", sentences.findings(explanation)),
        Section("Figures", pictures=shown("time", "bytes", "ladder", "devices")),
        Section("The retry", retried, shown("retry-time", "retry-ladder")),
        Section("The carrier", html=grid.html() if (grid := grid_of(story)) else ""),
        Section("Tables", tables=tables.all_tables(explanation)[1:], folded_tables=[every_message]),
        Section("Assumptions", _ASSUMPTIONS, folded_tables=[settings.table()]),
        Section("Sizes and their source", [*sentences.size_notes(explanation), *notices]),
    ]
    subtitle = f"{sentences.subject(explanation)} nbsim {manifest.engine}."
    return render_page(manifest.name, subtitle, sections)
