"""Tables of what a handshake sends and computes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from nbsim.crypto.material import Algorithm
from nbsim.report.points import is_about
from nbsim.report.support import support_notes
from nbsim.report.table import Formatter, Table, point_table
from nbsim.report.words import NOTHING, label, number, sizes_sentence, without
from nbsim.scenario.report import PublishedValue
from nbsim.study.manifest import Json
from nbsim.study.measures import TOTAL_BYTES
from nbsim.study.sizes import FlightSize, Sizes, SizesByGroup

_MOST_FLIGHT_COLUMNS = 6
_MS_PER_S = 1000
_INCLUDED = "A message's bytes include those of its extensions."
_ANSWERS = {True: "yes", False: "no", None: "unknown"}

PointSizes = tuple[Json, SizesByGroup]
"""A point's parameters, and its groups' handshakes."""


@dataclass(frozen=True)
class SizesRow:
    """A handshake, and the parameters that set it apart from the others."""

    parameters: Json
    sizes: Sizes


def distinct_handshakes(points: list[PointSizes]) -> list[SizesRow]:
    return _distinct(
        points, lambda sizes: (sizes.flights, sizes.sizes_source, sizes.notes, sizes.support)
    )


def overview(rows: list[SizesRow], published: tuple[PublishedValue, ...]) -> list[Table]:
    return [_flights_table(rows, published), _contents_table(rows)]


def _flights_table(rows: list[SizesRow], published: tuple[PublishedValue, ...]) -> Table:
    def published_total(row: SizesRow) -> str:
        found = (value.value for value in totals if is_about(value, row.parameters))
        return next((number(round(value)) for value in found), NOTHING)

    totals = [value for value in published if value.measure == TOTAL_BYTES]
    most = max(len(row.sizes.flights) for row in rows)
    columns: dict[str, Formatter[SizesRow]] = {"flights": lambda row: str(len(row.sizes.flights))}
    if most <= _MOST_FLIGHT_COLUMNS:
        columns = {_flight_header(rows, index): _flight(index) for index in range(most)}
    columns["total"] = lambda row: number(sum(row.sizes.flights_bytes))
    if totals:
        columns["published"] = published_total
    columns["sizes"] = lambda row: row.sizes.sizes_source
    return point_table("Flights (bytes)", rows, columns, [])


def _contents_table(rows: list[SizesRow]) -> Table:
    columns: dict[str, Formatter[SizesRow]] = {
        "key shares": lambda row: number(row.sizes.key_share_bytes),
        "certificates": lambda row: number(row.sizes.certificate_bytes),
        "signatures": lambda row: number(row.sizes.signature_bytes),
        "the rest": lambda row: number(sum(row.sizes.flights_bytes) - row.sizes.cryptography_bytes),
        "largest record": lambda row: number(row.sizes.largest_record_bytes),
    }
    notes = ["The signatures are the handshake's own; a certificate's is part of it."]
    known = [row for row in rows if row.sizes.cryptography_bytes]
    return point_table("What the flights hold (bytes)", known, columns, notes)


def algorithms_table(algorithms: Iterable[Algorithm]) -> Table:
    rows = []
    for algorithm in algorithms:
        figures = (algorithm.nist_level, algorithm.public_key_bytes, algorithm.output_bytes)
        rows.append([algorithm.name, algorithm.kind, *(number(each or None) for each in figures)])
    headers = ["name", "kind", "NIST level", "public key (bytes)", "output (bytes)"]
    notes = ["The output is a signature, a ciphertext or a second key share. Sizes: recorded."]
    return Table("Algorithms", headers, rows, text_columns=2, notes=notes)


def security_table(rows: list[SizesRow]) -> Table:
    def answer(key: str) -> Formatter[SizesRow]:
        return lambda row: _ANSWERS[getattr(row.sizes.security, key)]

    columns: dict[str, Formatter[SizesRow]] = {
        "protocol": lambda row: row.sizes.protocol,
        "forward secrecy": answer("forward_secrecy"),
        "quantum-safe key exchange": answer("quantum_safe_key_exchange"),
        "quantum-safe authentication": answer("quantum_safe_authentication"),
    }
    return point_table("Security", rows, columns, [])


def computing_table(points: list[PointSizes]) -> Table:
    """Empty where no device computes."""

    def figure(value: float | None, scale: int = 1) -> str:
        return "no figure" if value is None else number(value * scale)

    columns: dict[str, Formatter[SizesRow]] = {
        "device CPU (ms)": lambda row: figure(row.sizes.computing.client_cpu_s, _MS_PER_S),
        "server CPU (ms)": lambda row: figure(row.sizes.computing.server_cpu_s, _MS_PER_S),
        "device RAM (bytes)": lambda row: figure(row.sizes.computing.ram_bytes),
        "device code (bytes)": lambda row: figure(row.sizes.computing.code_bytes),
    }
    rows = _distinct(points, lambda sizes: sizes.computing)
    every = (row.sizes.computing for row in rows)
    costs = [cost for cost in every if cost.client_cpu_s or cost.lacks_time_figure]
    notes = ["RAM and code are the public-key algorithms' alone, without the TLS library's."]
    lacking = (
        name for cost in costs for name in cost.without_ram_figure + cost.without_code_figure
    )
    if names := ", ".join(dict.fromkeys(lacking)):
        notes.append(f"The processor's model lacks a memory figure for {names}.")
    return point_table("Computing", rows if costs else [], columns, notes)


def messages_tables(rows: list[SizesRow], with_extensions: bool) -> list[Table]:
    """Two handshakes stand side by side."""
    if len(rows) == 2:
        return [_side_by_side(rows, with_extensions)]
    return [messages_table(row, with_extensions) for row in rows]


def messages_table(row: SizesRow, with_extensions: bool = False) -> Table:
    rows = []
    for index, flight in enumerate(row.sizes.flights, start=1):
        totals = [number(flight.size_bytes), number(flight.packets)]
        rows.append([f"{index} {flight.sender}", "", "", *totals])
        rows += [["", name, number(size), "", ""] for name, size in _parts(flight, with_extensions)]
    title = f"Messages of {label(row.parameters) or 'the handshake'}"
    headers = ["flight", "message", "bytes", "flight's bytes", "packets"]
    return Table(title, headers, rows, text_columns=2, notes=[_INCLUDED] * with_extensions)


def _side_by_side(pair: list[SizesRow], with_extensions: bool) -> Table:
    def line(sender: str, name: str, old: int | None, new: int | None) -> list[str]:
        change = (new or 0) - (old or 0)
        return [sender, name, number(old), number(new), f"{change:+,}" * bool(change)]

    # The last hellos stand beside each other, so that a retry shows as flights of its own.
    both = [row.sizes.flights for row in pair]
    hellos = [sum(m.name == "ClientHello" for f in each for m in f.messages) or 1 for each in both]
    aligned = ([None] * 2 * (max(hellos) - n) + [*f] for n, f in zip(hellos, both, strict=True))
    rows = []
    for flights in zip_longest(*aligned):
        sender = "/".join({each.sender: 0 for each in flights if each})
        rows.append(line(sender, "", *(each.size_bytes if each else None for each in flights)))
        old, new = (list(_parts(each, with_extensions)) if each else [] for each in flights)
        matcher = SequenceMatcher(a=[name for name, _ in old], b=[name for name, _ in new])
        for kind, start, end, other, other_end in matcher.get_opcodes():
            partners = (size for _, size in new[other:other_end] if kind == "equal")
            rows += [line("", name, size, next(partners, None)) for name, size in old[start:end]]
            rows += [line("", name, None, n) for name, n in new[other:other_end] if kind != "equal"]
        packets = (each.packets if each else None for each in flights)
        rows.append(line("", "(number of packets)", *packets))
    rows.append(line("total", "", *(sum(row.sizes.flights_bytes) for row in pair)))
    headers = ["flight", "message", *(label(row.parameters) for row in pair), "change"]
    notes = [_INCLUDED] * with_extensions
    return Table("Messages (bytes)", headers, rows, text_columns=2, notes=notes)


def _parts(flight: FlightSize, with_extensions: bool) -> Iterator[tuple[str, int]]:
    for message in flight.messages:
        yield message.name, message.size_bytes
        if with_extensions:
            yield from ((f"- {each.name}", each.size_bytes) for each in message.extensions)
    if framing_bytes := flight.size_bytes - sum(each.size_bytes for each in flight.messages):
        yield "(record framing)", framing_bytes


def estimates(handshakes: Iterable[Sizes]) -> list[str]:
    names = ", ".join(dict.fromkeys(each.protocol for each in handshakes if each.is_estimate))
    return [f"An estimate, not compared with real bytes: {names}."] * bool(names)


def size_notes(rows: list[SizesRow]) -> list[str]:
    """Where the sizes came from, and what was assumed."""
    return [
        sizes_sentence(row.sizes.sizes_source for row in rows),
        *estimates(row.sizes for row in rows),
        *dict.fromkeys(note for row in rows for note in row.sizes.notes),
        *support_notes(end for row in rows for end in row.sizes.support),
    ]


def _distinct(points: list[PointSizes], shown: Callable[[Sizes], object]) -> list[SizesRow]:
    """Each group's sizes, without the swept keys that make no difference to what is `shown`."""
    rows = [
        SizesRow(parameters | ({"group": name} if name else {}), sizes)
        for parameters, groups in points
        for name, sizes in groups.items()
    ]
    for key in dict.fromkeys(key for row in rows for key in row.parameters if key != "case"):
        merged: dict[str, SizesRow] = {}
        for row in rows:
            rest = without(row.parameters, key)
            first = merged.setdefault(label(rest), SizesRow(rest, row.sizes))
            if shown(first.sizes) != shown(row.sizes):
                break
        else:
            rows = list(merged.values())
    return rows


def _flight_header(rows: list[SizesRow], index: int) -> str:
    senders = {flight.sender for row in rows for flight in row.sizes.flights[index : index + 1]}
    return f"{index + 1} {senders.pop()}" if len(senders) == 1 else f"flight {index + 1}"


def _flight(index: int) -> Formatter[SizesRow]:
    return lambda row: number(next(iter(row.sizes.flights_bytes[index:]), None))
