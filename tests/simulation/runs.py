"""Plans and runs from scenario keys, with recorded sizes."""

from nbsim.crypto.keys import KeySource
from nbsim.radio.cellular.events import Transmission
from nbsim.scenario.scenario import load_scenario
from nbsim.simulation.invariants import check_run
from nbsim.simulation.plan import plan_point
from nbsim.simulation.run import simulate

_KEYS = KeySource("recorded", 1, lambda notice: None)


def plan_of(**sections):
    (point,) = load_scenario(sections).points()
    return plan_point(point, _KEYS)


def checked_run(**sections):
    """A traced run that has kept every invariant."""
    plan = plan_of(**sections)
    record = simulate(plan, 0, trace=True)
    is_unfair = sections.get("cell", {}).get("scheduler") == "most_served_first"
    excused = "starvation" if is_unfair else None
    violations = [str(each) for each in check_run(plan, record) if each.rule != excused]
    assert not violations, "\n".join(violations[:5])
    return record


def events(record, kind, **fields):
    return [
        event
        for event in record.trace
        if isinstance(event, kind) and all(getattr(event, key) == fields[key] for key in fields)
    ]


def transmissions(record, channel, **fields):
    return events(record, Transmission, channel=channel, **fields)
