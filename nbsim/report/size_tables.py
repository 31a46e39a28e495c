"""Tables of what a handshake sends."""

from collections.abc import Iterable

from nbsim.crypto.algorithms import Algorithm
from nbsim.report.points import by_group, is_about
from nbsim.report.table import Cell, Table, point_table
from nbsim.report.words import NOTHING, label, number, sizes_sentence, without
from nbsim.scenario.report import PublishedValue
from nbsim.study.manifest import Json
from nbsim.study.measures import TOTAL_BYTES
from nbsim.study.sizes import BYTE_PARTS

_MOST_FLIGHT_COLUMNS = 6
_SIZES = ("flights", "sizes_source", "notes")
_ANSWERS = {True: "yes", False: "no", None: "unknown"}


def distinct_handshakes(points: list[Json], shown: tuple[str, ...] = _SIZES) -> list[Json]:
    """Each group's sizes, without the swept keys that make no difference to what is `shown`."""
    rows = [
        sizes | {"parameters": point["parameters"] | ({"group": name} if name else {})}
        for point in points
        for name, sizes in by_group(point).items()
    ]
    for key in dict.fromkeys(key for row in rows for key in row["parameters"] if key != "case"):
        rows = _merged_over(key, rows, shown) or rows
    return rows


def overview(handshakes: list[Json], published: tuple[PublishedValue, ...]) -> list[Table]:
    return [_flights_table(handshakes, published), _contents_table(handshakes)]


def _flights_table(handshakes: list[Json], published: tuple[PublishedValue, ...]) -> Table:
    def published_total(sizes: Json) -> str:
        found = (value.value for value in totals if is_about(value, sizes))
        return next((number(round(value)) for value in found), NOTHING)

    totals = [value for value in published if value.measure == TOTAL_BYTES]
    most = max(len(sizes["flights"]) for sizes in handshakes)
    columns: dict[str, Cell] = {"flights": lambda sizes: str(len(sizes["flights"]))}
    if most <= _MOST_FLIGHT_COLUMNS:
        columns = {_flight_header(handshakes, index): _flight(index) for index in range(most)}
    columns["total"] = lambda sizes: number(sum(sizes["flights_bytes"]))
    if totals:
        columns["published"] = published_total
    columns["sizes"] = lambda sizes: sizes["sizes_source"]
    return point_table("Flights (bytes)", handshakes, columns, [])


def _contents_table(handshakes: list[Json]) -> Table:
    def rest(sizes: Json) -> str:
        return number(sum(sizes["flights_bytes"]) - sum(sizes[part] for part in BYTE_PARTS))

    columns: dict[str, Cell] = {
        "key shares": lambda sizes: number(sizes["key_share_bytes"]),
        "certificates": lambda sizes: number(sizes["certificate_bytes"]),
        "signatures": lambda sizes: number(sizes["signature_bytes"]),
        "the rest": rest,
        "largest record": lambda sizes: number(sizes["largest_record_bytes"]),
    }
    notes = ["The signatures are the handshake's own; a certificate's is part of it."]
    known = [sizes for sizes in handshakes if any(sizes[part] for part in BYTE_PARTS)]
    return point_table("What the flights hold (bytes)", known, columns, notes)


def algorithms_table(algorithms: Iterable[Algorithm]) -> Table:
    rows = []
    for algorithm in algorithms:
        figures = (algorithm.nist_level, algorithm.public_key_bytes, algorithm.output_bytes)
        rows.append([algorithm.name, algorithm.kind, *(number(each or None) for each in figures)])
    headers = ["name", "kind", "NIST level", "public key (bytes)", "output (bytes)"]
    notes = ["The output is a signature, a ciphertext or a second key share. Sizes: recorded."]
    return Table("Algorithms", headers, rows, text_columns=2, notes=notes)


def security_table(handshakes: list[Json]) -> Table:
    def answer(key: str) -> Cell:
        return lambda sizes: _ANSWERS[sizes["security"][key]]

    columns: dict[str, Cell] = {
        "protocol": lambda sizes: sizes["protocol"],
        "forward secrecy": answer("forward_secrecy"),
        "quantum-safe key exchange": answer("quantum_safe_key_exchange"),
        "quantum-safe authentication": answer("quantum_safe_authentication"),
    }
    return point_table("Security", handshakes, columns, [])


def messages_table(sizes: Json) -> Table:
    rows = []
    for index, flight in enumerate(sizes["flights"], start=1):
        parts = [(message["name"], message["size_bytes"]) for message in flight["messages"]]
        framing_bytes = flight["size_bytes"] - sum(size for _, size in parts)
        parts += [("(record framing)", framing_bytes)] if framing_bytes else []
        totals = [number(flight["size_bytes"]), number(flight["packets"])]
        rows.append([f"{index} {flight['sender']}", "", "", *totals])
        rows += [["", name, number(size), "", ""] for name, size in parts]
    title = f"Messages of {label(sizes['parameters']) or 'the handshake'}"
    headers = ["flight", "message", "bytes", "flight's bytes", "packets"]
    return Table(title, headers, rows, text_columns=2)


def size_notes(handshakes: list[Json]) -> list[str]:
    """Where the sizes came from, and what was assumed."""
    return [
        sizes_sentence(sizes["sizes_source"] for sizes in handshakes),
        *dict.fromkeys(note for sizes in handshakes for note in sizes["notes"]),
    ]


def _merged_over(key: str, rows: list[Json], shown: tuple[str, ...]) -> list[Json] | None:
    """The rows without `key`, or None if their sizes depend on it."""
    merged: dict[str, Json] = {}
    for row in rows:
        rest = without(row["parameters"], key)
        first = merged.setdefault(label(rest), row | {"parameters": rest})
        if any(first[name] != row[name] for name in shown):
            return None
    return list(merged.values())


def _flight_header(handshakes: list[Json], index: int) -> str:
    flights = [flight for sizes in handshakes for flight in sizes["flights"][index : index + 1]]
    senders = {flight["sender"] for flight in flights}
    return f"{index + 1} {senders.pop()}" if len(senders) == 1 else f"flight {index + 1}"


def _flight(index: int) -> Cell:
    return lambda sizes: number(next(iter(sizes["flights_bytes"][index:]), None))
