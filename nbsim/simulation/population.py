"""Who wakes when, and with what signal."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from nbsim.core.clock import microseconds
from nbsim.core.randomness import Streams
from nbsim.device.placement import draw_loss_db
from nbsim.device.settings import DeviceSettings
from nbsim.radio.adaptation import Radio
from nbsim.radio.cell import level_for
from nbsim.radio.link_budget import loss_from_rsrp_db
from nbsim.radio.settings import CellSettings, LevelName
from nbsim.simulation.plan import GroupPlan, Plan


@dataclass(frozen=True, slots=True)
class Member:
    """One device of one run."""

    number: int
    group: GroupPlan
    radio: Radio
    streams: Streams
    start_us: int
    """From the start of the run."""


def run_streams(plan: Plan, run: int) -> Streams:
    """Each cell of a fleet has its own, whichever other cells are run."""
    streams = Streams(plan.seed).child(run)
    names = (group.fleet.name for group in plan.groups if group.fleet and group.fleet.name)
    name = next(names, None)
    return streams if name is None else streams.child(zlib.crc32(name.casefold().encode()))


def members(plan: Plan, streams: Streams) -> Iterator[Member]:
    """By their number. A device's luck does not depend on how many others there are."""
    number = 0
    for position, group in enumerate(plan.groups):
        group_streams = streams.child(position)
        starts_s = _starts_s(group.devices, group_streams)
        radios = _radios(plan.cell, group, group_streams)
        for index, (start_s, radio) in enumerate(zip(starts_s, radios, strict=True)):
            number += 1
            yield Member(number, group, radio, group_streams.child(index), microseconds(start_s))


def devices_by_level(everyone: Sequence[Member]) -> dict[str, int]:
    foreground = [each for each in everyone if not each.group.devices.background]
    counts = Counter(each.radio.level for each in foreground or everyone)
    return {level: counts[level] for level in get_args(LevelName)}


def radio_of(cell: CellSettings, group: GroupPlan, loss_db: float | None = None) -> Radio:
    """Of a device with this coupling loss, or else with that of its group's settings."""
    devices = group.devices
    if loss_db is None:
        loss_db = devices.coupling_loss_db
    if devices.rsrp_dbm is not None:
        loss_db = round(loss_from_rsrp_db(cell, devices.rsrp_dbm), 2)
    if loss_db is None:
        level = devices.coverage or "CE0"
        loss_db = cell.levels.named()[level].assumed_loss_db
    else:
        level = devices.coverage or level_for(cell, loss_db)
    return Radio(
        level,
        loss_db,
        group.model.category,
        group.model.max_power_dbm,
        devices.harq_processes,
        releases_early=devices.release == "rai",
        lingering_ms=group.model.lingering_ms,
    )


def _starts_s(devices: DeviceSettings, streams: Streams) -> list[float]:
    luck = streams.stream("starts")
    if devices.arrivals == "poisson":
        shares = luck.standard_exponential(devices.count).cumsum() / devices.count
    else:
        shares = luck.random(devices.count)
    starts_s: list[float] = (shares * devices.start_spread_s).tolist()
    return starts_s


def _radios(cell: CellSettings, group: GroupPlan, streams: Streams) -> list[Radio]:
    placement, count = group.devices.placement, group.devices.count
    if group.fleet:
        losses_db = group.fleet.losses_db
    elif placement:
        luck = streams.stream("positions")
        losses_db = tuple(draw_loss_db(placement, luck) for _ in range(count))
    else:
        return [radio_of(cell, group)] * count
    radios = {loss_db: radio_of(cell, group, loss_db) for loss_db in set(losses_db)}
    return [radios[loss_db] for loss_db in losses_db]
