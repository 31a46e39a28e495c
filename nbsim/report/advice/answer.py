"""The answer, for someone who has not seen the scenario: what, for whom, and where it holds."""

from collections.abc import Iterator

from nbsim.radio.technologies import technology_in
from nbsim.report.advice.words import name_of
from nbsim.report.caveats import cell_of
from nbsim.report.result_tables import VERDICTS
from nbsim.report.table import Table
from nbsim.report.words import LIMIT_WORDS, NOTHING, as_typed, counted, duration, label, number
from nbsim.scenario.fleets import CELL
from nbsim.study.advice.advice import Ranking
from nbsim.study.manifest import Json
from nbsim.study.public import point_json
from nbsim.study.summary import PointSummary

_POLICIES = {
    "handshake": "Each report starts with that handshake.",
    "resume": "Later reports resume the session.",
    "stay_connected": "Later reports use the session that is kept open.",
}
_MODES = {"resume": ", resumed", "psk": " with a pre-shared key"}
_CACHED = {
    "intermediates": "The device stores the intermediate certificates.",
    "all": "The device stores the server's certificates.",
}
_SINCE = {"wake": "handshakes", "connect": "handshakes, as the server sees them,"}
_LIMITS = {
    "battery_years": "a battery life of {:g} years",
    "monthly_bytes": "{:,} bytes a month",
    "record_buffer_bytes": "records of {:,} bytes",
    "message_buffer_bytes": "messages of {:,} bytes",
    "flight_buffer_bytes": "flights of {:,} bytes",
    "ram_bytes": "{:,} bytes of RAM",
    "code_bytes": "{:,} bytes of flash",
    "nist_level": "NIST level {}",
    "forward_secrecy": "forward secrecy",
}


def where_it_holds(ranking: Ranking) -> Iterator[str]:
    best, checks = ranking.order[0], ranking.review.cross_check
    if best.conditions and best.point.verdict.passes:
        where = _condition(ranking, best.candidate.point.parameters)
        count = counted(len(best.conditions), "condition")
        yield f"It meets every limit under each of {count}, and is ranked by its worst: {where}."
    if not (checks and best.point.verdict.passes):
        return
    by_misses: dict[str, list[str]] = {}
    for each in checks:
        by_misses.setdefault(_misses(each), []).append(each["parameters"]["cell.model"])
    held = by_misses.pop("", [])
    signal = "the signal of its worst cell" if CELL in best.point.parameters else "the same signal"
    sentence = f"That is on the default cell, which is a best case. At {signal}, it holds on "
    sentence += f"{len(held) or 'none'} of {counted(len(checks), 'real network')}"
    yield (
        sentence
        + f": {', '.join(held)}" * bool(held)
        + "."
        + "".join(
            f" It misses {limits} on {', '.join(names)}." for limits, names in by_misses.items()
        )
    )


def holds_table(ranking: Ranking) -> Table:
    best = ranking.nearest
    checks = ranking.review.cross_check if best.rank == 1 else []
    points = [point_json(each.point) for each in best.conditions]
    names = [_condition(ranking, each["parameters"]) for each in points]
    if checks:
        points = [point_json(best.point), *checks]
        names = ["default (best case)", *(each["parameters"]["cell.model"] for each in checks)]
    is_reports = best.point.settings.limits.deadline_from == "first_wake"
    time = "delivery_s" if is_reports else "handshake_s"
    columns = {
        "where": names,
        "limits": [": ".join(filter(None, [VERDICTS[p["passes"]], _misses(p)])) for p in points],
        "RSRP (dBm)": [as_typed(p["rsrp_dbm"] or NOTHING) for p in points],
        f"{time[:-2]}, p95 (s)": [number(p[time]["p95"]) for p in points],
        "battery (years)": [number(p["least_battery_years"]) for p in points],
        "reports lost": [number(p["reports"] - p["delivered"] or None) for p in points],
    }
    columns = {name: cells for name, cells in columns.items() if set(cells) != {NOTHING}}
    notes = dict.fromkeys(n for p in checks for n in p["notes"] if n not in best.point.sizes.notes)
    rows = [[*row] for row in zip(*columns.values(), strict=True)]
    return Table(f"Where {name_of(ranking, best)} holds", [*columns], rows, 2, [*notes])


def facts_table(ranking: Ranking, assumed: list[str]) -> Table:
    best, point = ranking.nearest, ranking.nearest.point
    groups = [g for g in point.settings.values["devices"] if g["name"] in point.settings.foreground]
    facts = {
        "Design" if point.verdict.passes else "Nearest": [_design(g, point) for g in groups],
        "Device": [_device(group) for group in groups],
        "Network": [_network(point) + " That is where it does worst." * (len(best.everywhere) > 1)],
        "Limits": [f"{'; '.join(_limits(point)) or 'None are set'}."],
        "Assumed": assumed,
    }
    rows = [[name, " ".join(dict.fromkeys(sentences))] for name, sentences in facts.items()]
    return Table("", ["", ""], rows, text_columns=2)


def _condition(ranking: Ranking, parameters: Json) -> str:
    return label({key: parameters[key] for key in ranking.stored.conditions})


def _misses(point: Json) -> str:
    names = [LIMIT_WORDS[each["limit"]] for each in point["unmet_limits"]]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _design(group: Json, point: PointSummary) -> str:
    sizes, handshake = point.sizes[group["name"]], group["handshake"]
    if not sizes.flights or sizes.sizes_source == "typed":
        return (
            f"A handshake of {sum(sizes.flights_bytes):,} bytes."
            if sizes.flights
            else "No handshake."
        )
    parts = [sizes.protocol.upper().replace("TLS1", "TLS 1") + _MODES.get(handshake["mode"], "")]
    if sizes.needs and sizes.needs.groups:
        parts.append(f"key exchange {', '.join(sizes.needs.groups)}")
    if sizes.needs and sizes.needs.signatures:
        parts.append(f"signatures {', '.join(sizes.needs.signatures)}")
    if handshake["max_record_bytes"] and "handshake.max_record_bytes" in point.parameters:
        parts.append(f"records of {handshake['max_record_bytes']:,} bytes")
    sentences = [f"{'; '.join(parts)}.", _CACHED.get(handshake["cached_certificates"])]
    if group["application"] and group["application"]["interval_s"]:
        sentences.append(_POLICIES[group["application"]["policy"]])
    return " ".join(filter(None, sentences))


def _device(group: Json) -> str:
    whom = (
        f"The fleet of {as_typed(group['fleet'])}"
        if group["fleet"]
        else f"{group['count']:,} in a cell"
    )
    sentence = f"{group['name']}: " * bool(group["name"])
    sentence += f"{whom}, with the module {as_typed(group['model'])}"
    if group["battery_wh"]:
        sentence += f" and a battery of {group['battery_wh']:g} Wh"
    if application := group["application"]:
        sentence += f". Each sends {application['request_bytes']:,} bytes"
        sentence += f" over {application['protocol'].upper()}" if application["protocol"] else ""
        sentence += (
            f" every {duration(application['interval_s'])}" if application["interval_s"] else ""
        )
    return f"{sentence}."


def _network(point: PointSummary) -> str:
    if link := point.settings.values["link"]:
        return f"A plain link of {link['rate_kbps']:g} kbit/s."
    cell, rsrp_dbm = point.settings.values["cell"], point.network.rsrp_dbm
    signal = f" The signal (RSRP) is {rsrp_dbm:g} dBm" if rsrp_dbm else ""
    signal += " at the median" * (point.settings.is_placed and bool(signal))
    name, checked = (
        cell["description"] or cell_of(point),
        technology_in(point.settings.values).checked,
    )
    return f"{name.rstrip('.')}.{signal}{'.' * bool(signal)} {checked}".strip()


def _limits(point: PointSummary) -> Iterator[str]:
    limits = point.settings.limits
    if limits.deadline_s:
        what = _SINCE.get(limits.deadline_from, "reports, with their retries,")
        yield f"{limits.deadline_share * 100:g} % of {what} within {limits.deadline_s:g} s"
    yield from (
        words.format(getattr(limits, key)) for key, words in _LIMITS.items() if getattr(limits, key)
    )
    if limits.quantum_safe:
        yield "a quantum-safe key exchange" + " and authentication" * (limits.quantum_safe == "all")
