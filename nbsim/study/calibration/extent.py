"""What a cell's file records of its fit, and the note on a run that lies far outside it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from pydantic import Field

from nbsim.config.models import model_values
from nbsim.config.settings import Settings, validate
from nbsim.core.steps import Side
from nbsim.radio.tuning import Keys
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.study.calibration.bench import LARGE_BYTES, alone, cell_of, modem_of, typical, with_cell

# Assumptions: where "far outside" begins. A few hundred bytes are a few blocks on any cell.
_FAR_FACTOR, _FEW_BYTES, _FAR_DB = 3, 200, 10
_AMPLE_DBM = -90  # a stronger signal changes little
_WORDS = {
    "uplink_bytes": "{} bytes up",
    "downlink_bytes": "{} bytes down",
    "round_trips": "{} round trips",
    "rsrp_dbm": "an RSRP of {} dBm",
}


class FittedTo(Settings):
    """The `fitted_to:` section of a cell's file. Each pair is the least and the most."""

    rows: int = Field(ge=1)
    uplink_bytes: tuple[int, int]
    downlink_bytes: tuple[int, int]
    round_trips: tuple[int, int]
    rsrp_dbm: tuple[int, int]
    other_fits: tuple[dict[str, Any], ...] = Field((), max_length=20)
    """Those that were about as good, each as the dotted keys in which it differs."""

    @classmethod
    def of(cls, extents: list[dict[str, int]], rows: int, other_fits: list[Keys]) -> Self:
        spans = {key: [end(each[key] for each in extents) for end in (min, max)] for key in _WORDS}
        return cls.model_validate({"rows": rows, "other_fits": other_fits, **spans})


def extent_of(plan: Plan) -> dict[str, int]:
    """Of a plan with one group."""
    exchange = plan.groups[0].exchange
    senders = [step.sender for step in exchange.steps if step.size_bytes]
    turns = sum(pair == (Side.CLIENT, Side.SERVER) for pair in pairwise(senders))
    return {
        "uplink_bytes": sum(s.size_bytes for s in exchange.steps if s.sender is Side.CLIENT),
        "downlink_bytes": sum(s.size_bytes for s in exchange.steps if s.sender is Side.SERVER),
        "round_trips": turns + (exchange.transport == "tcp"),
        "rsrp_dbm": round(plan.network.rsrp_dbm(modem_of(plan)) or 0),
    }


def with_warnings(plans: Sequence[Plan]) -> list[Plan]:
    """Each group that is far outside its cell's measurements gets a note, one for each cell."""
    fitted_to, plans = cache(_fitted_to), list(plans)
    far: dict[str, list[tuple[float, int, GroupPlan, Plan]]] = {}
    for index, plan in enumerate(plans):
        model = cell_of(plan) and cell_of(plan).model
        for group in plan.groups if model and fitted_to(model) else ():
            lone = alone(plan, group)
            distance = max(_distances(extent_of(lone), fitted_to(model)).values())
            if distance > 1 and not group.devices.background:
                far.setdefault(str(model), []).append((distance, index, group, lone))
    for model, groups in far.items():
        note = _note(Path(model).name, fitted_to(model), max(groups, key=lambda each: each[0])[-1])
        for _, index, group, _ in groups:
            handshake = replace(group.handshake, notes=(*group.handshake.notes, note))
            own = (
                replace(it, handshake=handshake) if it is group else it
                for it in plans[index].groups
            )
            plans[index] = replace(plans[index], groups=tuple(own))
    return plans


def _fitted_to(model: str) -> Any:
    values = model_values("cells", model, "cell.model").get("fitted_to")
    return values and validate(FittedTo, values, "fitted_to")


def _distances(extent: dict[str, int], fitted: FittedTo) -> dict[str, float]:
    """Over 1 is far. Less of anything but signal is no stretch."""
    weakest_dbm, strongest_dbm = fitted.rsrp_dbm
    rsrp_dbm = extent["rsrp_dbm"]
    ratios = {
        "uplink_bytes": extent["uplink_bytes"] / max(fitted.uplink_bytes[1], _FEW_BYTES),
        "downlink_bytes": extent["downlink_bytes"] / max(fitted.downlink_bytes[1], _FEW_BYTES),
        # From none to one is far, and so is twice as many.
        "round_trips": 2 * extent["round_trips"] / (fitted.round_trips[1] + 0.25),
    }
    beyond_db = max(weakest_dbm - rsrp_dbm, min(rsrp_dbm, _AMPLE_DBM) - strongest_dbm)
    distances = {name: math.log(ratio or 1, _FAR_FACTOR) for name, ratio in ratios.items()}
    return distances | {"rsrp_dbm": beyond_db / _FAR_DB}


def _note(name: str, fitted: FittedTo, plan: Plan) -> str:
    extent = extent_of(plan)
    far = [key for key, distance in _distances(extent, fitted).items() if distance > 1]
    ranges = (" to ".join(f"{end:,}" for end in dict.fromkeys(getattr(fitted, key))) for key in far)
    then = ", ".join(_WORDS[key].format(span) for key, span in zip(far, ranges, strict=True))
    now = ", ".join(_WORDS[key].format(f"{extent[key]:,}") for key in far)
    note = f"{name} was fitted to {then}. This run goes far outside that range, to {now}."
    if not fitted.other_fits:
        return note
    what = "handshake" if plan.groups[0].exchange.handshake_steps else "exchange"
    connections = 5 if extent["uplink_bytes"] + extent["downlink_bytes"] < LARGE_BYTES else 1
    cells = (with_cell(plan, keys) for keys in ({}, *fitted.other_fits))
    least_s, *_, most_s = sorted(typical(each, connections)[f"{what}_s"] for each in cells)
    span = " to ".join(f"{s:,.1f} s" if s < math.inf else "no end" for s in (least_s, most_s))
    return f"{note} There, fits that were about as good give {span} for a lone {what}."
