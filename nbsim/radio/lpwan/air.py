"""The air around one gateway, and a device's radio in it. Nobody listens before sending."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Generator
from dataclasses import replace
from typing import TypeVar

from nbsim.core.clock import US_PER_S, Clock
from nbsim.core.link import LinkUsage, RadioTime
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.account import Wait
from nbsim.radio.lpwan.events import Cargo, Fate, Frame
from nbsim.radio.lpwan.settings import LpwanSettings

HOUR_US = 3600 * US_PER_S

ResultT = TypeVar("ResultT")
Process = Generator[int, None, ResultT]
"""Yields each time until which it waits."""


class Allowance:
    """At most `most` in any `period_us`."""

    def __init__(self, most: float, period_us: int) -> None:
        self._left = most
        self._period_us = period_us
        self._spent: deque[tuple[int, int]] = deque()  # when it comes back, and how much

    def free_us(self, amount: int) -> int:
        """From when this much may be spent."""
        left, free_us = self._left, 0
        for back_us, spent in self._spent:
            if left >= amount:
                break
            left, free_us = left + spent, back_us
        return free_us

    def spend(self, amount: int, end_us: int) -> None:
        while self._spent and self._spent[0][0] <= end_us:
            self._left += self._spent.popleft()[1]
        self._left -= amount
        self._spent.append((end_us + self._period_us, amount))


class DutyCycle(Allowance):
    """Of airtime, in microseconds."""

    def __init__(self, share: float, by: str) -> None:
        super().__init__(share * HOUR_US if by == "hour" and share < 1 else math.inf, HOUR_US)
        self._pause_factor = 1 / share - 1 if by == "frame" else 0
        self._off_until_us = 0

    def free_us(self, amount: int) -> int:
        return max(super().free_us(amount), self._off_until_us)

    def spend(self, amount: int, end_us: int) -> None:
        super().spend(amount, end_us)
        off_from_us = max(end_us, self._off_until_us + amount)
        self._off_until_us = off_from_us + round(amount * self._pause_factor)


class Gateway:
    """What all devices share. A frame's interference is all other energy on its channel."""

    def __init__(self, clock: Clock, cell: LpwanSettings, trace: Trace) -> None:
        self.clock = clock
        self.trace = trace
        self.busy_us = dict.fromkeys(Side, 0)
        self.sends_until_us = 0
        self.downlink_duty = DutyCycle(cell.downlink_duty_cycle, cell.duty_cycle_by)
        self.duty = defaultdict[int, DutyCycle](
            lambda: DutyCycle(cell.duty_cycle, cell.duty_cycle_by)
        )
        """On the uplink's channels: by device, and the gateway's own under 0."""
        self._capture_db = cell.capture_db
        # By channel and spreading factor: the energy that has come in by time t is a + b * t.
        self._sums: dict[int, dict[int | None, tuple[int, int]]] = defaultdict(dict)
        self._energy_before: dict[Frame, dict[int | None, int]] = {}

    def begin(self, frame: Frame) -> None:
        self._energy_before[frame] = self._switch(frame, _power(frame), frame.time_us)

    def end(self, frame: Frame) -> Fate:
        before, wanted = self._energy_before.pop(frame), frame.spreading_factor
        own = _power(frame) * (frame.end_us - frame.time_us)
        for factor, energy in self._switch(frame, -_power(frame), frame.end_us).items():
            others = energy - before.get(factor, 0) - own * (factor == wanted)
            needed_db = self.needed_db(wanted, factor)
            if others and (needed_db is None or own / others < 10 ** (needed_db / 10)):
                return "collided" if frame.fate == "heard" else frame.fate
        return frame.fate

    def _switch(self, frame: Frame, power: int, now_us: int) -> dict[int | None, int]:
        """Adds power to the frame's channel, and gives the energy there so far."""
        sums = self._sums[frame.channel]
        a, b = sums.get(frame.spreading_factor, (0, 0))
        sums[frame.spreading_factor] = a - power * now_us, b + power
        return {factor: a + b * now_us for factor, (a, b) in sums.items()}

    def needed_db(self, wanted: int | None, other: int | None) -> float | None:
        """By how much a frame must outweigh those of a spreading factor. None: it cannot."""
        return self._capture_db


def _power(frame: Frame) -> int:
    """In a unit so small that sums can be whole numbers, and so exact."""
    return round(math.pow(10, frame.received_dbm / 10 + 25))


class Station(ABC):
    """One device's radio during one connection, and the SCHC profile that suits it."""

    poll_bytes: int
    """Of an uplink that is sent only to let a downlink follow."""
    ack_request_bytes: int | None
    """None: the last fragment is sent again instead, and a window without a gap gets no ACK."""
    is_in_range: bool

    def __init__(
        self, gateway: Gateway, cell: LpwanSettings, device: int, modem: Modem, streams: Streams
    ) -> None:
        assert modem.coupling_loss_db is not None
        self.device = device
        self.rng = streams.stream("frames")
        self.radio_time = RadioTime()
        self.usage = LinkUsage(radio_time=self.radio_time)
        self.clock = gateway.clock
        self.gateway = gateway
        self._channels = cell.channels
        self._power_dbm = min(modem.max_power_dbm, cell.device_power_dbm)
        self.uplink_dbm = self._power_dbm - modem.coupling_loss_db
        self.downlink_dbm = cell.power_dbm - modem.coupling_loss_db

    @abstractmethod
    def fragments(self, sender: Side, size_bytes: int) -> list[list[int]]:
        """A compressed packet as frame payloads, by window. Empty if it is too large."""

    @abstractmethod
    def ready(self, size_bytes: int, needs_answer: bool) -> tuple[int, Wait]:
        """From when this uplink may be sent, and what it waits for."""

    @abstractmethod
    def send(self, cargo: Cargo) -> Process[bool]:
        """Says whether the network heard it."""

    @abstractmethod
    def listen(self, offer: Callable[[], Cargo | None], asks: bool) -> Process[bool | None]:
        """After an uplink: whether what the network offers arrived. None if it sent nothing."""

    def window_is_ahead(self) -> bool:
        """Whether the last uplink can still bring a downlink."""
        return False

    def settle(self) -> Process[None]:
        """Sends what the radio owes for a downlink."""
        yield from ()

    def transmit(
        self,
        sender: Side,
        cargo: Cargo,
        size_bytes: int,
        airtime_us: int,
        fate: Fate,
        spreading_factor: int | None = None,
    ) -> Process[bool]:
        """One frame. Its `fate` is what it would be with the air to itself."""
        now_us, is_uplink, time = self.clock.now_us, sender is Side.CLIENT, self.radio_time
        channel = int(self.rng.integers(self._channels)) if is_uplink else 0
        signal = channel, spreading_factor, self.uplink_dbm if is_uplink else self.downlink_dbm
        end_us = now_us + airtime_us
        frame = Frame(now_us, self.device, end_us, sender, cargo, size_bytes, *signal, fate)
        self.gateway.busy_us[sender] += airtime_us
        if is_uplink:
            time.sending_us[self._power_dbm] = time.sending_us.get(self._power_dbm, 0) + airtime_us
            self.gateway.duty[self.device].spend(airtime_us, end_us)
            self.gateway.begin(frame)
        else:
            time.receiving_us += airtime_us
        yield end_us
        fate = self.gateway.end(frame) if is_uplink else fate
        self.usage.blocks += 1
        self.usage.block_errors += fate != "heard"
        if self.gateway.trace is not None:
            self.gateway.trace.append(replace(frame, fate=fate))
        return fate == "heard"

    def fate_alone(self, is_strong: bool, loss: float) -> Fate:
        return "weak" if not is_strong else "faded" if self.rng.random() < loss else "heard"

    def monitor(self, duration_us: int) -> Process[None]:
        self.radio_time.monitoring_us += duration_us
        yield self.clock.now_us + duration_us
