"""What the lab shows of one choice, alone or beside a pinned one, and what it hands in."""

import io
import threading
import zipfile
from dataclasses import dataclass
from functools import cached_property

from nbsim.core.clock import US_PER_S
from nbsim.report.caveats import caveats
from nbsim.report.explain.grid import grid_of
from nbsim.report.explain.names import content_names, wait_names
from nbsim.report.explain.sentences import findings, outcome, subject
from nbsim.report.explain.tables import all_tables
from nbsim.report.lab.controls import CONTENT
from nbsim.report.page import render_template
from nbsim.report.run_report import PAGE
from nbsim.report.words import number, sizes_sentence
from nbsim.simulation.records import ConnectionRecord
from nbsim.study.explain.explanation import Explanation
from nbsim.study.explain.story import timed_s
from nbsim.study.explain.trial import Trial

_VERDICTS = {True: "met", False: "not met", None: "cannot be judged"}
_DRAWING = threading.Lock()  # matplotlib's style is process-wide
_HELPERS = (number, timed_s, grid_of, all_tables, outcome, findings, subject)


@dataclass(frozen=True)
class View:
    scenario_yaml: str
    trial: Trial
    explanation: Explanation | None

    @property
    def name(self) -> str:
        return self.trial.study.manifest.name

    @property
    def verdict(self) -> str:
        point, records = self.trial.point, self.trial.run.connections
        count = f"{sum(map(self.is_in_time, records))} of {len(records)}"
        deadline_s = point.settings.limits.deadline_s
        return f"{count} within {deadline_s:g} s: {_VERDICTS[point.verdict.passes]}"

    @property
    def figures(self) -> dict[str, float | None]:
        point = self.trial.point
        return {
            "mean handshake time (s)": point["handshake_s"].mean,
            "p95 (s)": point["handshake_s"].p95,
            "flights (bytes)": sum(point.sizes.flights_bytes or ()),
            "finished": point.finished,
        }

    def is_in_time(self, record: ConnectionRecord) -> bool:
        deadline_s = self.trial.point.settings.limits.deadline_s
        return not record.failure and (timed_s(record) or 0) <= (deadline_s or 0)

    @property
    def notes(self) -> list[str]:
        point, study = self.trial.point, self.trial.study
        (group,) = study.plans[0].groups
        notes = [*caveats([point], True), *group.notes, *study.manifest.notices]
        return [*notes, study.plans[0].network.checked, sizes_sentence(point.sizes.sources)]

    @cached_property
    def waits_s(self) -> dict[str, float]:
        if not (each := self.explanation):
            return {}
        names = wait_names(each.story)
        return {name: each.time_us[wait] / US_PER_S for wait, (name, _) in names.items()}

    @cached_property
    def contents_bytes(self) -> dict[str, int]:
        if not (each := self.explanation):
            return {}
        names = content_names(each.story).items()
        return {name: sum(way[part] for way in each.bytes.values()) for part, name in names}

    @cached_property
    def queue(self) -> list[tuple[float, int]]:
        """The corners of its length against time."""
        waiting, corners = [each for each in self.trial.run.connections if each.queue_s], [(0.0, 0)]
        changes = [(each.start_s, 1) for each in waiting]
        for time_s, change in sorted(changes + [(e.start_s + e.queue_s, -1) for e in waiting]):
            corners += [(time_s, corners[-1][1]), (time_s, corners[-1][1] + change)]
        return corners


def render(template: str, views: list[View]) -> str:
    """The last of `views` is the present choice, and one before it is pinned."""
    helpers = {each.__name__: each for each in _HELPERS}
    return render_template(f"lab/{template}", views=views, **helpers, **CONTENT)


def hand_in(views: list[View]) -> bytes:
    from nbsim.report.explain.figures import draw_figures

    content, explanation = io.BytesIO(), views[-1].explanation
    with _DRAWING, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(PAGE, render("hand_in.html", views))
        for name, view in zip(("scenario.yaml", "pinned.yaml"), reversed(views), strict=False):
            archive.writestr(name, view.scenario_yaml)
        for name, picture in draw_figures(explanation).items() if explanation else ():
            archive.writestr(f"{name}.png", picture.png)
    return content.getvalue()
