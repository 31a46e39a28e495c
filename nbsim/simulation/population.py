"""Who wakes when, and with what signal."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from nbsim.core.clock import microseconds
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.device.placement import draw_loss_db
from nbsim.device.settings import DeviceSettings
from nbsim.radio.technologies import COVERAGE_CLASSES
from nbsim.radio.technology import Technology
from nbsim.simulation.plan import GroupPlan, Plan


@dataclass(frozen=True, slots=True)
class Member:
    """One device of one run."""

    number: int
    group: GroupPlan
    modem: Modem
    streams: Streams
    start_us: int
    """From the start of the run."""
    rsrp_dbm: float | None
    fleet_id: str | None


def run_streams(plan: Plan, run: int) -> Streams:
    """Each cell of a fleet has its own, whichever other cells are run."""
    streams = Streams(plan.seed).child(run)
    names = (group.fleet.name for group in plan.groups if group.fleet and group.fleet.name)
    name = next(names, None)
    return streams if name is None else streams.child(zlib.crc32(name.casefold().encode()))


def members(plan: Plan, streams: Streams) -> Iterator[Member]:
    """By their number. A device's draws do not depend on how many others there are."""
    number = 0
    for position, group in enumerate(plan.groups):
        group_streams = streams.child(position)
        starts_s = _starts_s(group.devices, group_streams)
        modems = _modems(plan.network, group, group_streams)
        for index, (start_s, modem) in enumerate(zip(starts_s, modems, strict=True)):
            number += 1
            own, start_us = group_streams.child(index), microseconds(start_s)
            fleet_id = group.fleet.ids[index] if group.fleet and group.fleet.ids else None
            yield Member(
                number, group, modem, own, start_us, plan.network.rsrp_dbm(modem), fleet_id
            )


def devices_by_level(everyone: Sequence[Member]) -> dict[str, int]:
    """Those that have no coverage class are counted under an empty name."""
    foreground = [each for each in everyone if not each.group.devices.background]
    counts = Counter(each.modem.coverage or "" for each in foreground or everyone)
    return dict.fromkeys(COVERAGE_CLASSES, 0) | counts


def _modem(network: Technology, group: GroupPlan, signal: float | str | None) -> Modem:
    devices, model = group.devices, group.model
    level, loss_db = (signal, None) if isinstance(signal, str) else (None, signal)
    modem = Modem(
        devices.coverage or level,
        loss_db,
        model.category,
        model.max_power_dbm,
        devices.harq_processes,
        releases_early=devices.release == "rai",
        lingering_ms=model.lingering_ms,
        spreading_factor=devices.spreading_factor,
        speed_kmh=devices.speed_kmh,
    )
    located = network.locate(modem, devices.rsrp_dbm)
    if not devices.extra_loss_db or located.coupling_loss_db is None:
        return located
    loss_db = round(located.coupling_loss_db + devices.extra_loss_db, 2)
    return network.locate(replace(modem, coupling_loss_db=loss_db), None)


def _starts_s(devices: DeviceSettings, streams: Streams) -> list[float]:
    rng = streams.stream("starts")
    if devices.arrivals == "poisson":
        shares = rng.standard_exponential(devices.count).cumsum() / devices.count
    else:
        shares = rng.random(devices.count)
    starts_s: list[float] = (shares * devices.start_spread_s).tolist()
    return starts_s


def _modems(network: Technology, group: GroupPlan, streams: Streams) -> list[Modem]:
    placement, count = group.devices.placement, group.devices.count
    if group.fleet:
        losses_db = group.fleet.losses_db
    elif placement:
        rng = streams.stream("positions")
        losses_db = tuple(draw_loss_db(placement, rng) for _ in range(count))
    else:
        return [_modem(network, group, group.devices.coupling_loss_db)] * count
    modems = {loss_db: _modem(network, group, loss_db) for loss_db in set(losses_db)}
    return [modems[loss_db] for loss_db in losses_db]
