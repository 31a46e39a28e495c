"""A scenario of one run, for someone who watches it and may lose interest."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO

from nbsim.core.clock import US_PER_S
from nbsim.core.trace import Event, SleepEvent
from nbsim.scenario.scenario import Scenario
from nbsim.simulation.monthly_costs import MonthlyCosts
from nbsim.simulation.records import RunRecord
from nbsim.simulation.run import Run
from nbsim.study.analysis import Analysis
from nbsim.study.explain.choice import choose_device
from nbsim.study.explain.explanation import Explanation
from nbsim.study.explain.story import Story
from nbsim.study.formats import run_bytes
from nbsim.study.run_log import RunLog
from nbsim.study.study import Study, prepare
from nbsim.study.summary import PointSummary

MOST_EVENTS = 250_000  # about 100 MB
_EVENTS_PER_REPORT = 2_000

Watcher = Callable[[int, float], None]
"""Hears how many connections have ended, and the simulated seconds. It ends the run by raising."""


@dataclass(frozen=True)
class Trial:
    study: Study
    run: RunRecord
    point: PointSummary
    """What `nbsim run` makes of the same scenario."""

    def explained(self, device: str) -> Explanation | None:
        """None if the run was too long to keep its trace."""
        story = Story(self.study.plans[0], self.run, choose_device(self.run, device))
        return Explanation(self.study.manifest, 0, 1, 0, device, story) if self.run.trace else None


def try_out(scenario: Scenario, watcher: Watcher) -> Trial:
    study = prepare(scenario, lambda notice: None)  # the manifest keeps them
    run = Run(study.plans[0], 0, MonthlyCosts(), _WatchedTrace(watcher)).complete()
    log = RunLog(BytesIO(), study.manifest)
    log.add(0, 0, run_bytes(run))
    return Trial(study, run, Analysis(study.manifest, log).points[0])


class _WatchedTrace(list[Event]):
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._events = self._ended = 0

    def append(self, event: Event) -> None:
        super().append(event)
        self._events += 1
        self._ended += isinstance(event, SleepEvent)
        if self._events > MOST_EVENTS:
            self.clear()
        if self._events % _EVENTS_PER_REPORT == 0:
            self._watcher(self._ended, event.time_us / US_PER_S)
