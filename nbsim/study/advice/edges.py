"""How much worse the signal, load, interval or a current can get before the advice changes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from nbsim.config.models import is_assumed, load_model, model_values
from nbsim.device.settings import DeviceModel
from nbsim.scenario.draft import Draft
from nbsim.scenario.point import Group, Point
from nbsim.scenario.scenario import foreground
from nbsim.study.advice.candidate import Candidate
from nbsim.study.advice.objectives import Objective
from nbsim.study.advice.trials import Trials
from nbsim.study.limits import limits_set
from nbsim.study.manifest import Edge

RIVAL = "rival"
MOST_CONNECTIONS = 2000
"""Of the winner, over its runs. The search takes some 30 times as many."""

_WEAKER_DB = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20)
_TIMES_THE_LOAD = (1.25, 1.5, 2, 3, 4, 6, 8)
_TIMES_AS_OFTEN = (1.1, 1.25, 1.5, 2, 3, 5, 10)
_MOST_TIMES_THE_DRAW = 10
_DRAWS = {
    "sending": "sending current",
    "receiving_mw": "receiving current",
    "waiting_mw": "current while awake",
    "drx_mw": "current in DRX",
    "idle_mw": "idle current",
    "computing_mw": "computing current",
    "psm_mw": "sleep current",
    "edrx_mw": "current in eDRX",
}


@dataclass
class _Ladder:
    """Ever worse values of one figure. The edge lies above the step `holds`, and up to `ends`."""

    edge: Edge
    steps: list[tuple[float, float]]
    """Each a value, and how many times worse it is."""
    keys: Callable[[float, Group], dict[str, Any]]
    """What that many times worse sets."""
    holds: int = -1
    ends: int = 0

    @property
    def middle(self) -> int:
        return (self.holds + self.ends) // 2

    def take(self, cause: list[str]) -> None:
        """What the middle step came to."""
        if cause or not self.edge.cause:
            self.edge.at, self.edge.times_worse = map(float, self.steps[self.middle])
            self.edge.cause = cause
        self.holds, self.ends = (self.holds, self.middle) if cause else (self.middle, self.ends)


def find_edges(
    best: Candidate, drafts: list[Draft], objective: Objective, trials: Trials
) -> list[Edge]:
    """The nearest first. `drafts` are the winner's and, if there is one, the runner-up's."""
    if best.connections > MOST_CONNECTIONS or not limits_set(best.point.settings.limits):
        return []
    if best.point.network.rsrp_dbm is not None:
        drafts = [trials.by_rsrp(draft) for draft in drafts]
    ladders = [each for each in _ladders(best, trials.point(drafts[0])) if each.steps]
    _bisect(ladders, drafts, objective, trials)
    edges = [each.edge for each in ladders] + [*_drains(best, drafts, objective, trials)]
    return sorted(edges, key=lambda edge: (not edge.cause, edge.times_worse))


def _ladders(best: Candidate, point: Point) -> Iterator[_Ladder]:
    def ladder(name: str, unit: str, now: float, steps: Any, keys: Any) -> _Ladder:
        edge = Edge(name=name, unit=unit, now=now, at=now, times_worse=1, cause=[])
        return _Ladder(edge, steps, keys, ends=len(steps))

    def weaker(times: float, group: Group) -> dict[str, Any]:
        extra_db = group.devices.extra_loss_db + round(10 * math.log10(times))
        return {"devices.extra_loss_db": min(extra_db, 100)}

    def more(times: float, group: Group) -> dict[str, Any]:
        return {"devices.count": round(group.devices.count * times)}

    def oftener(times: float, group: Group) -> dict[str, Any]:
        interval_s = group.application and group.application.interval_s
        return {"application.interval_s": interval_s / times} if interval_s else {}

    groups = foreground(point)
    if (rsrp_dbm := best.point.network.rsrp_dbm) is not None:
        steps = [(round(rsrp_dbm - db, 1), 10 ** (db / 10)) for db in _WEAKER_DB]
        yield ladder("signal", "dBm", rsrp_dbm, steps, weaker)
    if not any(group.fleet for group in groups):
        count = sum(group.devices.count for group in groups)
        counts = sorted({math.ceil(count * times) for times in _TIMES_THE_LOAD})
        yield ladder("load", "devices", count, [(each, each / count) for each in counts], more)
    intervals_s = (group.application.interval_s for group in groups if group.application)
    if least_s := min(filter(None, intervals_s), default=None):
        steps = [(least_s / times, times) for times in _TIMES_AS_OFTEN if least_s >= times]
        yield ladder("interval", "s", least_s, steps, oftener)


def _bisect(ladders: list[_Ladder], drafts: list[Draft], by: Objective, trials: Trials) -> None:
    """All ladders take a step together. A larger load gets fewer runs, for as many handshakes."""

    def at_step(draft: Draft, ladder: _Ladder) -> Draft:
        times = ladder.steps[ladder.middle][1]
        runs = math.ceil(trials.point(draft).runs / (times if ladder.edge.name == "load" else 1))
        return _set(draft.setting({"runs": runs}), partial(ladder.keys, times), trials)

    while going := [each for each in ladders if each.ends > each.holds + 1]:
        found = [*zip(going, trials.tried([at_step(drafts[0], it) for it in going]), strict=True)]
        passed = [it for it, own in found if own.point.verdict.passes]
        rivals = iter(trials.tried([at_step(draft, it) for draft in drafts[1:] for it in passed]))
        for ladder, own in found:
            cause = [miss.limit for miss in own.point.verdict.misses]
            rival = None if cause else next(rivals, None)
            if rival and rival.point.verdict.passes and rival.surely_beats(own, by):
                cause = [RIVAL]
            ladder.take(cause)


def _drains(best: Candidate, drafts: list[Draft], by: Objective, trials: Trials) -> Iterator[Edge]:
    """The drain is linear in each current, so one trial at twice the current gives its edge."""
    least_years = best.point.settings.limits.battery_years
    group = foreground(trials.point(drafts[0]))[0]
    drafts = drafts if by.name in ("energy", "battery") else drafts[:1]
    if best.point["energy_j"].mean is None or not (least_years or drafts[1:]):
        return
    names = [key for key in _DRAWS if _is_drawn(key, best, group)]
    names += ["self_discharge_percent"] * bool(group.devices.battery_wh)
    doubled = [_set(d, partial(_doubled, key), trials) for key in names for d in drafts]
    found = iter(trials.tried([*drafts, *doubled]))

    def margins() -> dict[str, float]:
        own, *rivals = (next(found) for _ in drafts)
        years = own.point.least_battery_years
        left = {"battery_years": 1 / least_years - 1 / years} if least_years and years else {}
        costs = [(each.figure(by).mean or math.nan) ** by.sign for each in (own, *rivals)]
        return left | ({RIVAL: costs[1] - costs[0]} if rivals else {})

    before = margins()
    power = model_values("devices", group.devices.model, "devices.model").get("power") or {}
    for key in names:
        after = margins()
        ends = {
            k: 1 + left / (left - after[k]) for k, left in before.items() if after[k] < left >= 0
        }
        times = min([*ends.values(), _MOST_TIMES_THE_DRAW])
        is_default = key not in group.devices.model_fields_set
        yield Edge(
            name=_DRAWS.get(key, "battery's self-discharge"),
            unit="%",
            now=100,
            at=round(100 * times),
            times_worse=times,
            cause=[cause for cause in ends if ends[cause] == times],
            is_assumed=is_assumed(power[key]) if key in power else is_default,
        )


def _is_drawn(key: str, best: Candidate, group: Group) -> bool:
    state = key.removesuffix("_mw")
    return state == group.devices.sleep or bool(best.point[f"energy_{state}_j"].mean)


def _doubled(key: str, group: Group) -> dict[str, Any]:
    if key not in _DRAWS:
        return {f"devices.{key}": min(100, 2 * getattr(group.devices, key))}
    power = load_model(DeviceModel, "devices", group.devices.model, "devices.model").power
    if power is None:
        return {}
    points = [{"at_dbm": each.at_dbm, "draw_mw": 2 * each.draw_mw} for each in power.sending]
    return {f"devices.model.power.{key}": points if key == "sending" else 2 * getattr(power, key)}


def _set(draft: Draft, keys: Callable[[Group], dict[str, Any]], trials: Trials) -> Draft:
    for group in foreground(trials.point(draft)):
        draft = draft.setting(keys(group), [group])
    return draft
