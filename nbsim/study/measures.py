"""What gets statistics: every number that a connection records, and two derived ones."""

from typing import get_args, get_type_hints

from nbsim.core.errors import InputError, Place, suggest
from nbsim.scenario.report import ReportSettings
from nbsim.simulation.records import ConnectionRecord

THROUGHPUT = "throughput_kbps"
DELIVERY = "delivery_s"
TOTAL_BYTES = "total_bytes"

# Numbers that say which connection a row is, and not how it went.
_LABELS = ("device", "coupling_loss_db", "start_s", "retry", "rsrp_dbm")


def current_measures() -> list[str]:
    recorded = [
        name
        for name, kind in get_type_hints(ConnectionRecord).items()
        if name not in _LABELS and {int, float} & {kind, *get_args(kind)}
    ]
    return [*recorded, THROUGHPUT, DELIVERY]


def check_measure(name: str, allowed: list[str], key: str, place: Place | None = None) -> None:
    if name not in allowed:
        raise InputError(f"{name} is not measured. {suggest(name, allowed)}", [key], place)


def check_measures(report: ReportSettings, measures: list[str], place: Place | None = None) -> None:
    for figure in report.figures or ():
        check_measure(figure.measure, measures, "report.figures", place)
    for value in report.published:
        check_measure(value.measure, [*measures, TOTAL_BYTES], "report.published", place)
