"""The records and datagrams of a captured flight, once some of its messages have another size."""

from dataclasses import replace

from nbsim.core.steps import Message, Record, Step
from nbsim.handshake.capture.reader import CapturedHandshake
from nbsim.handshake.records import Framing, datagram_too_small
from nbsim.handshake.settings import MAX_RECORD_BYTES

_FRAGMENT_HEADER_BYTES = 12  # RFC 9147, 5.2


def resized(
    step: Step, messages: list[Message], captured: CapturedHandshake, datagram_bytes: int
) -> Step:
    pairs = zip(step.messages, messages, strict=True)
    growth_bytes = {new.name: new.size_bytes - old.size_bytes for old, new in pairs}
    step = replace(step, messages=tuple(messages))
    if not any(growth_bytes.values()):
        return step
    over_udp = bool(step.datagrams_bytes)
    header_bytes = _FRAGMENT_HEADER_BYTES * over_udp
    room_bytes = _datagram_bytes(captured, datagram_bytes) if over_udp else 1 << 30
    shares_datagrams = len(step.records) > len(step.datagrams_bytes)
    packets: list[list[Record]] = [[]]

    def left_bytes() -> int:
        return room_bytes - sum(record.size_bytes for record in packets[-1])

    for run in _runs(step.records):
        names = list(dict.fromkeys(name for record in run for name in record.message.split(", ")))
        more_bytes = sum(growth_bytes.get(name, 0) for name in names)
        is_fixed = len(run) == 1 or not over_udp or "NewSessionTicket" in names
        if is_fixed and not more_bytes:
            if run[0].size_bytes > left_bytes() or not shares_datagrams:
                packets.append([])
            packets[-1] += run
            continue
        framing = captured.framings[step.sender]
        if not run[0].encrypted:
            # No limit is agreed before the ClientHello.
            limit_bytes = (
                MAX_RECORD_BYTES if "ClientHello" in names else framing.max_plaintext_bytes
            )
            outside_bytes = run[0].size_bytes - run[0].plaintext_bytes
            framing = Framing(outside_bytes, max_plaintext_bytes=limit_bytes)
        if framing.capacity_bytes(room_bytes) <= header_bytes:
            raise datagram_too_small(names[0])
        body_bytes = sum(record.plaintext_bytes - header_bytes for record in run) + more_bytes
        while body_bytes > 0:
            if framing.capacity_bytes(left_bytes()) <= header_bytes or not shares_datagrams:
                packets.append([])
            part_bytes = min(body_bytes, framing.capacity_bytes(left_bytes()) - header_bytes)
            packets[-1].append(framing.record(", ".join(names), header_bytes + part_bytes))
            body_bytes -= part_bytes
    sizes_bytes = [sum(record.size_bytes for record in packet) for packet in packets if packet]
    records = tuple(record for packet in packets for record in packet)
    return replace(step, records=records, datagrams_bytes=tuple(sizes_bytes * over_udp))


def _runs(records: tuple[Record, ...]) -> list[list[Record]]:
    """The records, parted wherever no message goes on from one into the next."""
    runs: list[list[Record]] = []
    for record in records:
        if not runs or runs[-1][-1].message.split(", ")[-1] != record.message.split(", ")[0]:
            runs.append([])
        runs[-1].append(record)
    return runs


def _datagram_bytes(captured: CapturedHandshake, path_bytes: int) -> int:
    """A message that was cut into fragments shows the ends' own limit."""
    steps = captured.exchange.steps
    largest_bytes = max(size_bytes for step in steps for size_bytes in step.datagrams_bytes)
    runs = (run for step in steps for run in _runs(step.records))
    is_cut = any(len(run) > 1 and "Certificate" in run[0].message for run in runs)
    return largest_bytes if is_cut else max(largest_bytes, path_bytes)
