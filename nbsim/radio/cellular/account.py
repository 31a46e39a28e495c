"""One connection on a cell, explained from its trace."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, Literal

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import Event, PacketEvent, TracedConnection, of_kind
from nbsim.radio.account import (
    Account,
    Activity,
    Content,
    Mark,
    ResourceGrid,
    Rung,
    Spell,
    Stay,
    Stretch,
    Wait,
    WorkedExample,
)
from nbsim.radio.cellular.events import (
    BlockEvent,
    CarrierEvent,
    RrcState,
    StateEvent,
    Transmission,
)
from nbsim.radio.cellular.link_adaptation import SUBCARRIER_HZ
from nbsim.radio.cellular.rlc import RrcMessage, Sdu
from nbsim.radio.cellular.settings import CellularSettings
from nbsim.radio.cellular.timing import Subframes
from nbsim.radio.cellular.worked_block import WorkedBlock

_WAITS_IN = {
    RrcState.CELL_SEARCH: Wait.ACCESS,
    RrcState.QUEUED: Wait.QUEUE,
    RrcState.ACCESS: Wait.ACCESS,
    RrcState.REJECTED: Wait.ACCESS,
    RrcState.CHANGING_CELL: Wait.ACCESS,
    RrcState.IDLE: Wait.ACCESS,  # waiting to be paged
}
_PHASES: dict[RrcState, Literal["queued", "access", "connected"]] = {
    RrcState.QUEUED: "queued",
    RrcState.ACCESS: "access",
    RrcState.REJECTED: "access",
    RrcState.CONNECTED: "connected",
    RrcState.CHANGING_CELL: "access",
    RrcState.RELEASING: "connected",
    RrcState.RELEASED: "connected",
}
_ACCESS_NAMES = {"PRACH": "preamble", "PDSCH": "random access response", "PUSCH": "RRC Request"}


class CellAccount(Account):
    """Each radio adds the shape of its `ResourceGrid`."""

    channels: ClassVar[dict[str, str]]
    downlink_rows: ClassVar[tuple[str, ...]]
    uplink_rows: ClassVar[int]
    uplink_row: ClassVar[str]
    medium: ClassVar = "radio"
    relay: ClassVar = "cell"
    wait_names: ClassVar = {
        Wait.QUEUE: ("idle queue", "for a place in a full cell"),
        Wait.ACCESS: ("access", "random access and set-up; paging"),
        Wait.REQUEST: ("asking for a grant", "random access again, in order to send"),
        Wait.GRANT: ("waiting for a grant", "for the scheduler, or behind others"),
        Wait.AIRTIME: ("airtime", "one copy of each grant, block and ACK"),
        Wait.REPETITIONS: ("repetitions", "further copies, and blocks sent again"),
        Wait.GAPS: ("protocol gaps", "fixed pauses, and broadcast subframes"),
        Wait.BACKHAUL: ("backhaul", "between base station and server"),
    }
    content_names: ClassVar = {
        Content.LINK_HEADERS: "radio headers",
        Content.PADDING: "padding in blocks",
        Content.SIGNALLING: "random access and RRC",
        Content.BLOCKS_AGAIN: "blocks sent again",
    }

    def __init__(
        self, cell: CellularSettings, connection: TracedConnection, trace: Sequence[Event]
    ) -> None:
        self._backhaul_us = round(cell.backhaul_ms * US_PER_MS)
        self._one_way_us = cell.round_trip_ms * US_PER_MS // 2
        self._connection = connection
        self._trace = trace
        self._woke_us, self._slept_us = connection.wake.time_us, connection.sleep.time_us
        self._transmissions = connection.of(Transmission)
        self._states = connection.of(StateEvent)
        self._carrier = next((each.carrier for each in self._transmissions), 0)
        self._valid = of_kind(CarrierEvent, trace)[self._carrier].valid
        with_block = {each.grant: each for each in self._transmissions if each.block}
        self._blocks = [(each, with_block[each.grant]) for each in connection.of(BlockEvent)]

    @property
    def where(self) -> str:
        modem = self._connection.wake.modem
        return f"in {modem.coverage} at {modem.coupling_loss_db:g} dB"

    # Time.

    @property
    def connected_us(self) -> int | None:
        return next((start_us for start_us, _ in self._times_in(RrcState.CONNECTED)), None)

    def stays(self, sender: Side) -> dict[Packet, Stay]:
        connection, stays = self._connection, {}
        before_us, after_us = self._backhaul_us, self._one_way_us
        if sender is Side.CLIENT:
            before_us, after_us = after_us, before_us
        for event in connection.of(PacketEvent):
            if event.what == "sent" and event.sender is sender:
                arrived_us = connection.arrived_us.get(event.packet)
                left_us = self._slept_us if arrived_us is None else arrived_us - after_us
                stay = Stay(event.time_us + before_us, left_us)
                lost_us = connection.lost_us.get(event.packet)
                stays[event.packet] = stay if lost_us is None else stay._replace(left_us=lost_us)
        return stays

    def activity(self, sender: Side) -> Activity:
        """A UE is half duplex: what it does in one direction holds up the other as well."""
        return self._activity

    def missed_us(self, sent_us: int) -> int:
        return sent_us + self._slept_us

    @cached_property
    def _activity(self) -> Activity:
        in_order = sorted(self._transmissions, key=lambda each: each.start_ms)
        data = [each for each in in_order if each.purpose == "data"]
        again = {event.grant for event, _ in self._blocks if event.attempt > 1}
        states = (
            Stretch(*times_us, wait)
            for state, wait in _WAITS_IN.items()
            for times_us in self._times_in(state)
        )
        copies = (part for each in data for part in self._copies(each, each.grant in again))
        return Activity([states, copies, _gaps(data), _requests(in_order, self._woke_us)])

    def _times_in(self, state: RrcState) -> list[tuple[int, int]]:
        pairs = pairwise(self._states)
        return [(one.time_us, after.time_us) for one, after in pairs if one.state is state]

    def _copies(self, transmission: Transmission, is_again: bool) -> Iterator[Stretch]:
        """The first copy is airtime. The others are repetitions, as is all of a second attempt."""
        is_downlink = transmission.is_downlink
        valid = self._valid if is_downlink else Subframes()
        usable_us = self._valid_us if is_downlink else None
        first_ms = 0 if is_again else transmission.airtime_ms // transmission.repetitions
        for start_ms, stop_ms in transmission.spans_ms:
            first = valid.index(start_ms)
            turn_ms = min(valid.time_ms(first + first_ms), stop_ms)
            first_ms -= valid.index(turn_ms) - first
            yield Stretch(start_ms * US_PER_MS, turn_ms * US_PER_MS, Wait.AIRTIME, usable_us)
            yield Stretch(turn_ms * US_PER_MS, stop_ms * US_PER_MS, Wait.REPETITIONS, usable_us)

    def _valid_us(self, time_us: int) -> int:
        time_ms, rest_us = divmod(time_us, US_PER_MS)
        before, after = self._valid.index(time_ms), self._valid.index(time_ms + 1)
        return before * US_PER_MS + (after - before) * rest_us

    def spells(self, device: int) -> list[Spell]:
        history = self._histories[device]
        woke_us, spells = history[0].time_us, []
        for one, after in pairwise(history):
            if one.state is RrcState.ASLEEP:
                break
            if one.state in _PHASES and after.time_us > one.time_us:
                times_us = (one.time_us - woke_us, after.time_us - woke_us)
                spells.append(Spell(_PHASES[one.state], *times_us))
        return spells

    @cached_property
    def _histories(self) -> dict[int, list[StateEvent]]:
        histories: dict[int, list[StateEvent]] = {}
        for event in of_kind(StateEvent, self._trace):
            histories.setdefault(event.device, []).append(event)
        return histories

    # Bytes.

    def carried(self, sender: Side) -> tuple[list[Packet], Counter[Content]]:
        """Together they are the sizes of the transport blocks."""
        counts: Counter[Content] = Counter()
        for each in self._transmissions:
            if each.block and each.purpose == "access" and _sender(each) is sender:
                counts[Content.SIGNALLING] += each.block.size_bits // 8
        ends: list[Sdu] = []
        for event, transmission in self._blocks:
            if event.sender is not sender or transmission.block is None:
                continue
            size_bytes = transmission.block.size_bits // 8
            if event.attempt > 1:
                counts[Content.BLOCKS_AGAIN] += size_bytes
                continue
            padding_bytes = max(0, size_bytes - event.data_bytes - event.header_bytes)
            counts[Content.PADDING] += padding_bytes
            counts[Content.LINK_HEADERS] += size_bytes - event.data_bytes - padding_bytes
            counts[Content.LINK_HEADERS] += event.sdu_header_bytes
            counts[Content.UNFINISHED] += event.data_bytes - event.sdu_header_bytes
            ends += event.ends
        counts[Content.UNFINISHED] -= sum(sdu.size_bytes for sdu in ends)
        counts[Content.SIGNALLING] += sum(m.size_bytes for m in ends if isinstance(m, RrcMessage))
        return [sdu for sdu in ends if isinstance(sdu, Packet)], counts

    # Messages.

    def signalling(self) -> Iterator[Rung]:
        yield from self._random_access()
        for each in self._transmissions:
            if (each.kind, each.purpose) == ("PUCCH", "access"):
                yield Rung("radio", Side.CLIENT, ("scheduling request",), each.time_us, each.end_us)
        for event, transmission in self._blocks:
            for sdu in event.ends:
                if isinstance(sdu, RrcMessage) and not event.failed:
                    yield Rung(
                        "radio", event.sender, (sdu.name,), transmission.time_us, event.time_us
                    )

    def _random_access(self) -> Iterator[Rung]:
        """That of a connected UE only asks for a grant, and gets one rung."""
        in_access = self._times_in(RrcState.ACCESS) + self._times_in(RrcState.CHANGING_CELL)
        steps = [
            each
            for each in self._transmissions
            if each.purpose == "access" and each.kind in _ACCESS_NAMES
        ]
        is_again = False
        for index, each in enumerate(steps):
            is_preamble, answers = each.kind == "PRACH", steps[index + 1 : index + 3]
            is_answered = bool(answers) and answers[0].kind != "PRACH"
            if any(start_us <= each.time_us < stop_us for start_us, stop_us in in_access):
                name = _ACCESS_NAMES[each.kind]
                if is_preamble and not is_answered:
                    name += " (collided)" if len(each.devices) > 1 else " (unanswered)"
                resent = is_preamble and is_again
                yield Rung(
                    "radio", _sender(each), (name,), each.time_us, each.end_us, resent=resent
                )
            elif is_preamble:
                name = "scheduling request" if is_answered else "scheduling request (unanswered)"
                last = answers[-1] if is_answered else each
                yield Rung("radio", Side.CLIENT, (name,), each.time_us, last.end_us)
            is_again = is_preamble

    # Close-ups.

    def worked_example(self) -> WorkedExample | None:
        if self._longest_block is None:
            return None
        event, transmission = self._longest_block
        assert transmission.block is not None
        return WorkedBlock(event.sender, transmission.block, event.channel)

    @cached_property
    def _longest_block(self) -> tuple[BlockEvent, Transmission] | None:
        with_data = (each for each in self._blocks if each[0].data_bytes)
        return max(with_data, key=lambda each: each[1].airtime_ms, default=None)

    def grid(self) -> ResourceGrid:
        blocks = {event.grant: event for event in of_kind(BlockEvent, self._trace)}
        seen = [
            each
            for each in of_kind(Transmission, self._trace)
            if each.carrier == self._carrier
            and each.time_us < self._slept_us
            and each.end_us > self._woke_us
        ]
        seen.sort(key=lambda each: each.start_ms)
        focus = (
            self._longest_block[1] if self._longest_block else next(iter(self._transmissions), None)
        )
        index = self._valid.index
        return ResourceGrid(
            marks=[self._mark(each, blocks.get(each.grant)) for each in seen],
            focus=self._mark(focus, None) if focus else None,
            channels=self.channels,
            downlink_rows=self.downlink_rows,
            uplink_rows=self.uplink_rows,
            uplink_row=self.uplink_row,
            broadcast_cycle_ms=self._valid.cycle_ms,
            is_broadcast=lambda time_ms: index(time_ms) == index(time_ms + 1),
        )

    def _mark(self, each: Transmission, block: BlockEvent | None) -> Mark:
        notes = ["Random access."] * (each.purpose == "access")
        ends: list[Packet | str] = []
        if block and each.block:
            notes += ["Sent again."] * (block.attempt > 1) + ["Not decoded."] * block.failed
            notes += ["RLC status report."] * block.has_status
            if block.device == self._connection.wake.device:
                ends = [sdu.name if isinstance(sdu, RrcMessage) else sdu for sdu in block.ends]
        row, rows = self._rows_of(each)
        return Mark(
            channel=each.channel,
            devices=each.devices,
            is_downlink=each.is_downlink,
            row=row,
            rows=rows,
            spans_ms=each.spans_ms,
            airtime_ms=each.airtime_ms,
            repetitions=each.repetitions,
            width_khz=each.tones * SUBCARRIER_HZ / 1000,
            size_bits=each.block.size_bits if each.block else 0,
            notes=tuple(notes),
            ends=tuple(ends),
        )

    @abstractmethod
    def _rows_of(self, each: Transmission) -> tuple[float, float]:
        """The lowest row of the grid that it takes, and how many."""


def _sender(transmission: Transmission) -> Side:
    return Side.SERVER if transmission.is_downlink else Side.CLIENT


def _gaps(data: list[Transmission]) -> Iterator[Stretch]:
    """The pauses that the standard demands. An uplink burst also pauses for others' preambles."""
    covered_us = 0
    for each in data:
        from_us = max(covered_us, each.end_us if each.is_downlink else each.time_us)
        to_us = each.end_us + each.least_gap_ms * US_PER_MS
        if from_us < to_us:
            yield Stretch(from_us, to_us, Wait.GAPS)
            covered_us = to_us


def _requests(transmissions: list[Transmission], woke_us: int) -> Iterator[Stretch]:
    """Random access, with the wait for each of its transmissions."""
    quiet_since_us = woke_us
    for each in transmissions:
        if each.purpose == "access" and quiet_since_us < each.end_us:
            yield Stretch(quiet_since_us, each.end_us, Wait.REQUEST)
        quiet_since_us = max(quiet_since_us, each.end_us)
