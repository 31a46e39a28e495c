"""Energy is time by state, times the module's draw in that state."""

import math
from typing import NamedTuple

from nbsim.core.clock import US_PER_S
from nbsim.core.link import RadioTime
from nbsim.device.power import Power
from nbsim.device.settings import DeviceModel, DeviceSettings

_MJ_PER_J = 1000


class States(NamedTuple):
    """Seconds or joules for each state of the radio, which is always in exactly one."""

    sending: float
    receiving: float
    monitoring: float
    waiting: float
    drx: float
    idle: float


def time_by_state_s(radio: RadioTime, connected_us: int) -> States:
    sending_us = sum(radio.sending_us.values())
    counted_us = sending_us + radio.receiving_us + radio.monitoring_us + radio.drx_us
    return States(
        sending=sending_us / US_PER_S,
        receiving=radio.receiving_us / US_PER_S,
        monitoring=radio.monitoring_us / US_PER_S,
        waiting=(connected_us - counted_us - radio.idle_us) / US_PER_S,
        drx=radio.drx_us / US_PER_S,
        idle=radio.idle_us / US_PER_S,
    )


def energy_by_state_j(power: Power, radio: RadioTime, time_s: States) -> States:
    sending_mj = sum(
        power.sending_mw(power_dbm) * time_us / US_PER_S
        for power_dbm, time_us in radio.sending_us.items()
    )
    return States(
        sending=sending_mj / _MJ_PER_J,
        receiving=power.receiving_mw * time_s.receiving / _MJ_PER_J,
        monitoring=power.receiving_mw * time_s.monitoring / _MJ_PER_J,
        waiting=power.waiting_mw * time_s.waiting / _MJ_PER_J,
        drx=power.drx_mw * time_s.drx / _MJ_PER_J,
        idle=power.idle_mw * time_s.idle / _MJ_PER_J,
    )


def computing_energy_j(power: Power, computing_us: int) -> float:
    """The processor runs beside the radio, so this comes on top of the radio's states."""
    return power.computing_mw * computing_us / US_PER_S / _MJ_PER_J


def sleep_energy_j(model: DeviceModel, devices: DeviceSettings, duration_s: float) -> float | None:
    """From one release until the next wake-up. None if the model has no power figures."""
    power = model.power
    if power is None:
        return None
    updates = 0
    if devices.update_interval_s is not None:
        updates = max(0, math.ceil(duration_s / devices.update_interval_s) - 1)
    # The active time starts again after each update (TS 24.301 5.3.11).
    interval_s = devices.update_interval_s or 0
    energy_mj = updates * (power.update_mj + _rest_mj(power, devices, interval_s))
    return (energy_mj + _rest_mj(power, devices, duration_s - updates * interval_s)) / _MJ_PER_J


def _rest_mj(power: Power, devices: DeviceSettings, duration_s: float) -> float:
    if devices.sleep == "idle":
        return power.idle_mw * duration_s
    if devices.sleep == "edrx":
        return (power.edrx_mw + power.paging_window_mj / devices.edrx_cycle_s) * duration_s
    reachable_s = min(devices.active_time_s, duration_s)
    return power.idle_mw * reachable_s + power.psm_mw * (duration_s - reachable_s)
