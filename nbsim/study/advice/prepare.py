"""What `advise` simulates: the scenario's own points or else candidates, all on the same seeds."""

import math
import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from nbsim.application.policy import outlasts_nat, visits_per_month
from nbsim.config.models import is_path
from nbsim.core.errors import InputError
from nbsim.crypto.keys import KeySource
from nbsim.device.settings import SIGNAL_KEYS
from nbsim.scenario.candidates import AS_WRITTEN, Configuration, OpenChoices, has_given_flights
from nbsim.scenario.compose import Composer
from nbsim.scenario.draft import Draft
from nbsim.scenario.fleets import CELL
from nbsim.scenario.point import Group, Point
from nbsim.scenario.scenario import (
    Scenario,
    axes_of,
    candidates_of,
    drafts_of,
    foreground,
    scenario_of,
)
from nbsim.simulation.plan import GroupPlan, ModelFiles, plan_point
from nbsim.study.advice.objectives import find_objective
from nbsim.study.advice.review import Reviewer
from nbsim.study.advice.trials import checked, first_handshake, with_first_handshakes
from nbsim.study.manifest import StoredAdvice
from nbsim.study.study import Notify, Study, prepare

# Where the scenario does not say, enough runs to compare, and no more than a user will wait for.
_WANTED_HANDSHAKES = 20
_FEWEST_RUNS, _MOST_RUNS = 3, 10

# Swept keys that are conditions wherever they stand, or the advice would be a better signal.
_NO_CHOICE = re.compile(
    rf"cell\.model|link\..*|devices(\..*)?\.({'|'.join(SIGNAL_KEYS)}|coverage|extra_loss_db)(\..*)?"
)


def prepare_advice(scenario: Scenario, objective_name: str, notify: Notify) -> Study:
    objective = find_objective(objective_name)
    objective.check(scenario)
    drafts, points = drafts_of(scenario), scenario.points()
    axes = axes_of(scenario)
    conditions = [key for key in axes if axes[key] == "conditions" or _NO_CHOICE.fullmatch(key)]
    notes = [*_on_fairness(points, conditions)]
    if swept := [key for key in conditions if axes[key] == "sweep"]:
        notes.append(f"Taken as conditions, since nobody can choose them: {', '.join(swept)}.")
    if not any("runs" in draft.shared for draft in drafts):
        runs = _enough_runs(points)
        drafts = [draft.setting({"runs": runs}) for draft in drafts]
        notes.append(f"The scenario does not set `runs`, so each candidate got {runs}.")
    if is_generated := points[0].parameters.keys() <= {CELL, *conditions}:
        drafts = _candidates(drafts, points, candidates_of(scenario), notes)
    elif is_path(candidates_of(scenario)):
        notes.append("`candidates` has no effect, since the scenario has cases or a sweep.")
    everything, first_handshakes = with_first_handshakes(drafts)
    study = prepare(scenario_of(scenario, everything), notify)
    study.manifest.advice = StoredAdvice(
        objective=objective.name,
        candidates=len(drafts),
        first_handshakes=first_handshakes,
        is_generated=is_generated,
        notes=notes,
        conditions=conditions,
    )
    study.manifest.fingerprint = study.manifest.computed_fingerprint()
    return replace(study, reviewer=Reviewer(scenario, everything))


def _on_fairness(points: list[Point], conditions: list[str]) -> Iterator[str]:
    if any(group.handshake.mode == "psk" for point in points for group in foreground(point)):
        yield "A pre-shared key must first be put on each device, and that is not counted."
    keys, groups = (*SIGNAL_KEYS, "coverage"), ((p, foreground(p)[0]) for p in points)
    signals = {
        (p.cell.model, *(getattr(group.devices, key) for key in keys)) for p, group in groups
    }
    if len(signals) > 1 and not conditions:
        yield "The cases differ in their cell or signal, so the better wins. Use `conditions`."
    swept = (key for point in points for key in point.parameters if key not in conditions)
    if load := next((key for key in swept if key.endswith(".count")), None):
        yield f"The candidates differ in {load}, so a lighter load wins. Put it in `conditions`."


def _enough_runs(points: list[Point]) -> int:
    devices = min(sum(group.devices.count for group in foreground(point)) for point in points)
    return min(max(math.ceil(_WANTED_HANDSHAKES / devices), _FEWEST_RUNS), _MOST_RUNS)


def _candidates(
    cells: list[Draft], points: list[Point], name: str, notes: list[str]
) -> list[Draft]:
    """`cells` is the scenario's one point, or one for each condition and cell of its fleet."""
    written, point, groups = cells[0], points[0], foreground(points[0])
    choices = OpenChoices(written, groups, name, {each.cell.model for each in points})
    if choices.kept:
        notes.append(f"Not varied, since the scenario sets it: {', '.join(choices.kept)}.")
    with KeySource("recorded", point.seed, lambda notice: None) as keys:
        sieve = _Sieve(written, groups, keys)
        chosen = list(sieve.sifted(choices))
    if is_path(name):  # The user's own options may be mistyped.
        if sieve.refusals and not chosen:
            raise next(filter(None, sieve.refusals.values()))
        notes += [f"No candidate has {what}. {why}" for what, why in sieve.refusals.items() if why]
    found = [configuration.applied(cell, groups) for configuration in chosen for cell in cells]
    if not found or has_given_flights(written, groups):
        found[:0] = [cell.labelled({"case": AS_WRITTEN}) for cell in cells]
    return found


class _Trial(NamedTuple):
    """What planning a configuration shows, before anything is simulated."""

    effects: Hashable
    """What a configuration sends and how often, and its keys that do not show in that."""
    fits: bool
    """Whether its records fit the buffer."""
    unused: set[str]
    """The keys that have no say, such as the signature under a pre-shared key."""
    is_fair: bool


class _Sieve:
    """Lets through what is possible (no DTLS under MQTT) and makes a difference."""

    def __init__(self, written: Draft, groups: list[Group], keys: KeySource) -> None:
        self._written, self._groups, self._keys = written, groups, keys
        self._composer, self._files = Composer(), ModelFiles()
        self.refusals: dict[str, InputError | None] = {}
        """For each option, the first reason against it. None once it has proved possible."""

    def sifted(self, choices: OpenChoices) -> Iterator[Configuration]:
        """One whose records overflow the buffer is followed by itself with smaller ones."""
        seen: set[Hashable] = set()
        for offered in choices.configurations():
            options = [f"{key}: {name}" for key, name in offered.names.items()]
            try:
                trial = self._tried(offered)
            except InputError as error:
                error.place = next(filter(None, map(choices.places.get, error.keys)), error.place)
                self.refusals = dict.fromkeys(options, error) | self.refusals
                continue
            self.refusals |= dict.fromkeys(options)
            if trial.effects in seen or not trial.is_fair:
                continue
            seen.add(trial.effects)
            yield (configuration := offered.without(trial.unused))
            if not trial.fits:
                smaller = map(configuration.with_records_of, choices.smaller_records_bytes)
                yield from islice((each for each in smaller if self._tried(each).fits), 1)

    def _tried(self, configuration: Configuration) -> _Trial:
        draft = configuration.applied(self._written, self._groups)
        points = [checked(draft, self._composer)]
        if first := first_handshake(draft, points[0]):
            points.append(checked(first, self._composer))
        narrowed = (replace(point, groups=tuple(foreground(point))) for point in points)
        plans = [g for point in narrowed for g in plan_point(point, self._keys, self._files).groups]
        largest_bytes = max(plan.handshake.largest_record_bytes or 0 for plan in plans)
        own = ("handshake.", "application.")
        beyond = [each for each in configuration.values.items() if not each[0].startswith(own)]
        return _Trial(
            effects=(
                repr(beyond),
                frozenset(
                    (plan.exchange, *visits_per_month(plan.application).items()) for plan in plans
                ),
            ),
            fits=largest_bytes <= (points[0].limits.record_buffer_bytes or math.inf),
            unused=set.intersection(*(set(plan.handshake.unused_keys) for plan in plans)),
            is_fair=all(_keeps_session_fairly(configuration, plan) for plan in plans),
        )


def _keeps_session_fairly(configuration: Configuration, plan: GroupPlan) -> bool:
    """Staying connected must reckon with a NAT, and a Connection ID is tried only for that."""
    application, handshake = plan.application, plan.handshake
    needs_no_pings = bool(application and outlasts_nat(application, handshake.survives_rebinding))
    if "handshake.connection_id_bytes" in configuration.values:
        return needs_no_pings and not handshake.over_coap
    if application and configuration.values.get("application.policy") == "stay_connected":
        return needs_no_pings or application.nat_timeout_s is not None
    return True
