"""What the fits that are about as good agree on, and what would tell them apart."""

from dataclasses import replace
from operator import itemgetter
from typing import Any, NamedTuple

from nbsim.radio.tuning import Choice, Keys
from nbsim.scenario.scenario import load_scenario
from nbsim.study.calibration.bench import alone, cell_keys, typical
from nbsim.study.calibration.cases import Cases, Values
from nbsim.study.calibration.extent import extent_of
from nbsim.study.calibration.search import Rows, Search
from nbsim.study.study import plan_points

PINNED, LOOSE, UNSEEN = "pinned down", "loose", "not measured"

_UDP = {"handshake.protocol": "none", "application.protocol": "udp", "application.timeout_s": 600}
_CANDIDATES = {
    f"exchange_s over UDP, with {up_bytes:,} bytes up and {down_bytes:,} down": _UDP
    | {"application.request_bytes": up_bytes, "application.response_bytes": down_bytes}
    for up_bytes, down_bytes in ((20, 20), (1000, 20), (20, 1000))
} | {"handshake_s of TLS with certificates": {"handshake.key_exchange": "X25519"}}
"""What might be measured next. Each starts with the name of its measure."""


class Finding(NamedTuple):
    """What the rows say of one setting."""

    key: str
    usual: Any
    fitted: Any
    least: Any
    most: Any
    """Of the fits that are about as good."""
    verdict: str

    def in_words(self) -> str:
        span = f": {shown(self.least)} to {shown(self.most)}"
        return self.verdict + ("" if self.least == self.most else span)


def shown(value: Any) -> str:
    return str(list(value) if isinstance(value, tuple) else value).removesuffix(".0")


def findings(cases: Cases, search: Search, rows: Rows, fits: list[Values]) -> list[Finding]:
    """Pinned down: the fits span less than real networks commonly do. The first is the best."""
    found, cells = [], [values | cases.keys(values) for values in fits]
    for setting in cases.settings:
        key, place = setting.key, setting.values.index if isinstance(setting, Choice) else float
        places = [place(values[key]) for values in fits]
        least, most = (cells[places.index(end(places))][key] for end in (min, max))
        # The choices cannot follow each other as the amounts do, so their spans come out small.
        narrow = setting.spread / (2 if isinstance(setting, Choice) else 1)
        verdict = PINNED if max(places) - min(places) < narrow else LOOSE
        if not search.matters(rows, fits[0], setting):
            verdict, least, most = UNSEEN, None, None
        found.append(Finding(key, setting.usual, cells[0][key], least, most, verdict))
    return found


def disagreement(cases: Cases, fits: list[Values]) -> tuple[str, list[Keys]]:
    """The measurement on which the fits differ most, and those farthest apart on a handshake."""
    ends = (end(fits, key=itemgetter(each.key)) for each in cases.settings for end in (min, max))
    cells = [*{str(keys): keys for keys in map(cases.keys, [fits[0], *ends])}.values()]
    by_signal = sorted(cases.plans, key=lambda plan: extent_of(plan)["rsrp_dbm"])
    candidates = plan_points(load_scenario({"sizes": "recorded", "cases": _CANDIDATES}), print)
    ratios, apart = [], set()
    for weak_or_usual in (by_signal[len(by_signal) // 8], by_signal[len(by_signal) // 2]):
        for point, candidate in candidates:
            group = replace(candidate.groups[0], devices=weak_or_usual.groups[0].devices)
            plan, what = alone(weak_or_usual, group), point.parameters["case"]
            times_s = [typical(cases.on_cell(plan, keys), 3)[what.split()[0]] for keys in cells]
            advice = f"{what}, at about {extent_of(plan)['rsrp_dbm']} dBm"
            ratios.append((max(times_s) / min(times_s), advice))
            if group.exchange.handshake_steps:
                apart |= {times_s.index(min(times_s)), times_s.index(max(times_s))}
    best, *others = (cell_keys(cases.on_cell(plan, cells[each])) for each in sorted({0, *apart}))
    return max(ratios)[1], [{key: it[key] for key in it if it[key] != best[key]} for it in others]
