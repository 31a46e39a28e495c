"""Runs the candidates as a race, and then tries the winner beyond the scenario."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from nbsim.crypto.keys import KeySource
from nbsim.scenario.draft import Draft
from nbsim.scenario.scenario import Scenario
from nbsim.study.advice.advice import Ranking
from nbsim.study.advice.candidate import TIMEOUT_SHARE, Candidate, Ranked
from nbsim.study.advice.edges import find_edges
from nbsim.study.advice.trials import Trials
from nbsim.study.analysis import Analysis
from nbsim.study.limits import DEVICE_LIMITS, SUPPORT
from nbsim.study.manifest import Review
from nbsim.study.networks import real_networks
from nbsim.study.public import point_json
from nbsim.study.runner import RunOptions

_FIRST_RUNS, _GROWTH = 2, 3
_PERCENTILE_SAMPLE = round(1 / (1 - TIMEOUT_SHARE))
_AFFORDED = 10_000  # connections, where each of those handshakes comes with much other traffic


@dataclass(frozen=True)
class Reviewer:
    scenario: Scenario
    drafts: list[Draft]
    """One for each point of the study."""

    def review(
        self, analysis: Analysis, run_up_to: Callable[[list[int]], None], options: RunOptions
    ) -> Review:
        ranking = _race(analysis, run_up_to)
        review = Review(runs=[point.runs for point in analysis.points])
        best, *others = ranking.order
        draft, settings = self.drafts[best.point.index], best.point.settings.values
        tried = {each: self.drafts[each.point.index] for each in best.everywhere}
        with KeySource(settings["sizes"], settings["seed"], lambda notice: None) as keys:
            trials = Trials(self.scenario, ranking.stored, keys, options)
            is_named = settings["link"] or "model" in (draft.shared.get("cell") or {})
            if not (is_named or ranking.stored.conditions):
                networks = real_networks(settings["cell"]["technology"])
                moved = [trials.on_cell(draft, name) for name in networks]
                found = dict(zip(trials.tried(moved), moved, strict=True))
                review.cross_check = [point_json(each.point) for each in found]
                tried |= {each: found[each] for each in found if each.slow_s < math.inf}
            if best.point.verdict.passes and best.point.finished:
                slowest = max(tried, key=lambda each: each.slow_s)
                _time_the_slowest(slowest, tried[slowest], trials, review)
                # The runner-up, in the condition and the cell in which the winner does worst.
                place = best.everywhere.index(best.candidate)
                rivals = (each.everywhere for each in others[:1] if each.point.verdict.passes)
                drafts = [draft, *(self.drafts[it[place % len(it)].point.index] for it in rivals)]
                review.edges = find_edges(best.candidate, drafts, ranking.objective, trials)
        review.check = review.computed_check()
        return review


def _race(analysis: Analysis, run_up_to: Callable[[list[int]], None]) -> Ranking:
    """The user's own cases get all their runs. nbsim's get more until they are surely beaten."""
    asked, advice = [point.runs for point in analysis.manifest.points], analysis.manifest.advice
    runs = [min(each, _FIRST_RUNS) if advice and advice.is_generated else each for each in asked]
    while True:
        run_up_to(runs)
        ranking, before = Ranking(analysis), [*runs]
        for ranked in ranking.order:
            # The second stays in, since the winner's lead is measured against it.
            if ranked.rank <= 2 or not _is_beaten(ranked, ranking):
                for each in ranked.everywhere:
                    for point in filter(None, [each.point, each.first_handshake]):
                        runs[point.index] = min(asked[point.index], _GROWTH * before[point.index])
        if runs == before:
            return ranking


def _is_beaten(ranked: Ranked, ranking: Ranking) -> bool:
    """It misses a limit in which chance has no part, or a passing one is better beyond chance."""
    misses, best = ranked.point.verdict.misses, ranking.order[0]
    if any(miss.shortfall and miss.limit not in (*DEVICE_LIMITS, SUPPORT) for miss in misses):
        return True
    is_better = best.candidate.surely_beats(ranked.candidate, ranking.objective)
    return is_better and bool(best.point.verdict.passes)


def _time_the_slowest(slowest: Candidate, draft: Draft, trials: Trials, review: Review) -> None:
    """With enough handshakes for the percentile."""
    review.slowest = slowest.point.parameters
    times = min(_PERCENTILE_SAMPLE / max(slowest.handshakes, 1), _AFFORDED / slowest.connections)
    if times > 1 and slowest.slow_s < math.inf:
        runs = math.ceil(round(slowest.point.runs * times, 6))
        point = trials.point(draft)
        # A month's other visits would only cost time here.
        if not point.traffic.duration_s and (groups := [g for g in point.groups if g.application]):
            draft = draft.setting({"application.interval_s": None}, groups)
        (slowest,) = trials.tried([draft.setting({"runs": runs})])
    review.slow_handshakes = slowest.handshakes
    review.slow_s = slowest.slow_s if slowest.slow_s < math.inf else None
