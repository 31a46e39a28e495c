"""Further points, made from the drafts of the candidates and simulated on the side."""

from collections.abc import Sequence

from nbsim.crypto.keys import KeySource
from nbsim.scenario.compose import Composer
from nbsim.scenario.draft import Draft
from nbsim.scenario.point import Point
from nbsim.scenario.scenario import Scenario, foreground, scenario_of
from nbsim.simulation.plan import ModelFiles, plan_point
from nbsim.simulation.population import members, run_streams
from nbsim.study.advice.candidate import Candidate
from nbsim.study.manifest import StoredAdvice
from nbsim.study.results import analysis_of
from nbsim.study.runner import RunOptions, do_runs
from nbsim.study.study import make_study

_FULL = {"handshake.mode": "full", "handshake.early_data_bytes": 0}


class Trials:
    def __init__(
        self, scenario: Scenario, question: StoredAdvice, keys: KeySource, options: RunOptions
    ) -> None:
        self._scenario, self._question, self._options = scenario, question, options
        self._keys, self._files, self._composer = keys, ModelFiles(), Composer()

    def point(self, draft: Draft) -> Point:
        return checked(draft, self._composer)

    def tried(self, drafts: Sequence[Draft]) -> list[Candidate]:
        """All at once, so that no worker waits."""
        if not drafts:
            return []
        everything, firsts = with_first_handshakes([*drafts])
        scenario = scenario_of(self._scenario, everything)
        plans = (plan_point(point, self._keys, self._files) for point in scenario.points())
        study = make_study(scenario, dict(enumerate(plans)), [], {})
        study.manifest.advice = self._question
        analysis = analysis_of(do_runs(study, self._options))
        points = analysis.points[: len(drafts)]
        return [Candidate(analysis, point, firsts.get(point.index)) for point in points]

    def by_rsrp(self, draft: Draft) -> Draft:
        """With each group's level or coupling loss written as the RSRP that it stands for."""
        signals_dbm = self._signals_dbm(draft)
        for group in self.point(draft).groups:
            devices = group.devices
            if not (devices.placement or devices.fleet):
                signal = {"devices.rsrp_dbm": signals_dbm[group.name], "devices.extra_loss_db": 0}
                is_level = devices.rsrp_dbm is None and devices.coupling_loss_db is None
                draft = draft.setting(
                    signal | ({"devices.coverage": None} if is_level else {}), [group]
                )
        return draft

    def on_cell(self, draft: Draft, model: str) -> Draft:
        """At the same RSRP, also where a placement or a fleet gives coupling losses."""
        here_dbm, moved = (
            self._signals_dbm(draft),
            self.by_rsrp(draft).setting({"cell.model": model}),
        )
        there_dbm = self._signals_dbm(moved)
        for group in self.point(moved).groups:
            extra_db = group.devices.extra_loss_db + there_dbm[group.name] - here_dbm[group.name]
            moved = moved.setting({"devices.extra_loss_db": round(extra_db, 1)}, [group])
        return moved.labelled({"cell.model": model})

    def _signals_dbm(self, draft: Draft) -> dict[str, float]:
        """The RSRP of one device of each group."""
        plan = plan_point(self.point(draft), self._keys, self._files)
        return {each.group.name: each.rsrp_dbm or 0 for each in members(plan, run_streams(plan, 0))}


def with_first_handshakes(drafts: list[Draft]) -> tuple[list[Draft], dict[int, int]]:
    """Adds the full handshake that a resumption needs, unless that is a candidate anyway."""
    composer = Composer()
    everything, first_handshakes = [*drafts], {}
    points = [checked(draft, composer) for draft in drafts]
    for index, draft in enumerate(drafts):
        if first := first_handshake(draft, points[index]):
            if (point := checked(first, composer)) not in points:
                case = ", ".join(filter(None, [first.parameters.get("case"), "first handshake"]))
                points.append(point)
                everything.append(first.labelled({"case": case}))
            first_handshakes[index] = points.index(point)
    return everything, first_handshakes


def checked(draft: Draft, composer: Composer) -> Point:
    """Without its parameters, so that points with the same settings are equal."""
    return next(composer.points({}, draft))


def first_handshake(draft: Draft, point: Point) -> Draft | None:
    resuming = [group for group in foreground(point) if group.handshake.mode == "resume"]
    return draft.setting(_FULL, resuming) if resuming else None
