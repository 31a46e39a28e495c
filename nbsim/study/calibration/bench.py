"""One device on the bench: an exchange, on a cell with some keys changed."""

from dataclasses import replace
from typing import Any

import numpy as np
from pydantic_core import to_jsonable_python

from nbsim.config.settings import validate
from nbsim.config.yaml_text import merged
from nbsim.core.clock import US_PER_MS
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.device.settings import DeviceModel
from nbsim.device.traffic import TrafficSettings
from nbsim.radio.tuning import Keys
from nbsim.scenario.changes import changes_in
from nbsim.simulation.monthly_costs import MonthlyCosts
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.simulation.population import Member, members
from nbsim.simulation.run import Run

MEASURES = [
    *("connected_s", "handshake_s", "ready_s", "exchange_s", "access_s", "sending_s", "energy_j")
]
DRAWS = {
    "sending": ("energy_sending_j",),
    "receiving_mw": ("energy_receiving_j", "energy_monitoring_j"),
    "waiting_mw": ("energy_waiting_j",),
}
"""A module's figures that are fitted, with the parts of the energy that grow with each."""
FIGURES = [*MEASURES, *(part for parts in DRAWS.values() for part in parts)]

LARGE_BYTES = 20_000  # so many blocks that one connection is like any other
_CYCLES_APART = 10_000  # so many that each connection has the cell to itself


def alone(plan: Plan, group: GroupPlan) -> Plan:
    """One device of the group makes one connection, and waits for as long as that takes."""
    plan = replace(plan, groups=(group,), traffic=TrafficSettings())
    if group.fleet or group.devices.placement:
        modem = modem_of(plan)
        plan = with_devices(plan, coverage=modem.coverage, coupling_loss_db=modem.coupling_loss_db)
    plan = replace(plan, groups=(replace(plan.groups[0], later=(), fleet=None),))
    return with_devices(plan, count=1, placement=None, timeout_s=None, retries=0, background=False)


def with_devices(plan: Plan, **keys: Any) -> Plan:
    [group] = plan.groups
    return replace(plan, groups=(replace(group, devices=group.devices.model_copy(update=keys)),))


def cell_of(plan: Plan) -> Any:
    """Its network's settings, or None on a plain link."""
    return getattr(plan.network, "cell", None)


def modem_of(plan: Plan) -> Modem:
    """Of scattered devices, the middle one's."""
    modems = [each.modem for each in members(plan, Streams(0))]
    return sorted(modems, key=lambda each: each.coupling_loss_db or 0)[len(modems) // 2]


def with_cell(plan: Plan, keys: Keys) -> Plan:
    network: Any = plan.network
    cell = validate(type(network.cell), merged(network.cell.model_dump(), nested(keys)))
    return replace(plan, network=replace(network, cell=cell))


def cell_keys(plan: Plan) -> Keys:
    """All the settings of its cell."""
    return {each.key: each.value for each in changes_in(cell_of(plan).model_dump(mode="json"))}


def scaled(model: DeviceModel, factors: dict[str, float]) -> DeviceModel:
    """With each of the `DRAWS` times its factor."""
    if not model.power:
        return model
    power = to_jsonable_python(model.power)
    for name, factor in factors.items():
        for figures in power[name] if name == "sending" else [power]:
            key = "draw_mw" if name == "sending" else name
            figures[key] = float(f"{figures[key] * factor:.4g}")
    return model.model_copy(update={"power": type(model.power).model_validate(power)})


def nested(keys: Keys) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in keys.items():
        *sections, name = key.split(".")
        inner = values
        for section in sections:
            inner = inner.setdefault(section, {})
        inner[name] = value
    return values


def typical(plan: Plan, connections: int, run: int = 1) -> dict[str, float]:
    """The mean of the middle half of the connections, which is a steadier median.

    A failure counts as endless, and what a connection does not have is NaN.
    """
    spaced: list[Member] = []
    if plan.groups[0].devices.count == 1:
        # Even starts within the network's cycle leave far less to chance than random ones.
        gap_us = round(plan.network.cycle_ms * US_PER_MS * (_CYCLES_APART + 1 / connections))
        each_one = members(with_devices(plan, count=connections), Streams(plan.seed).child(run))
        spaced = [replace(each, start_us=each.number * gap_us) for each in each_one]
    figures = [
        [np.inf if each.failure else getattr(each, name) for name in FIGURES]
        for each in Run(plan, run, MonthlyCosts(), None, alone=spaced).complete().connections
    ]
    cut = (len(figures) + 1) // 4
    middle = np.sort(np.array(figures, float), axis=0)[cut : len(figures) - cut]
    return dict(zip(FIGURES, middle.mean(axis=0).tolist(), strict=True))
