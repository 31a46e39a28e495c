"""What a reader must know before trusting a figure or a verdict."""

from collections.abc import Iterator, Sequence

from nbsim.radio.technologies import DEFAULT_RADIO
from nbsim.report.words import as_typed, label, number
from nbsim.study.networks import default_reference_dbm, is_default_cell
from nbsim.study.summary import PointSummary

BEST_CASE = "The default cell is a best case: most real networks take more time and energy."
_SIGNAL_KEYS = ("coverage", "coupling_loss_db", "rsrp_dbm", "placement", "fleet", "extra_loss_db")
_SAME_RSRP = "To compare cells, give the signal as devices.rsrp_dbm."
_MOST_NAMED = 4


def caveats(points: Sequence[PointSummary], has_limits: bool) -> list[str]:
    is_best_case = has_limits and any(is_default_cell(each.settings.values) for each in points)
    return [*on_delivery(points), *on_signals(points), *[BEST_CASE] * is_best_case]


def on_delivery(points: Sequence[PointSummary]) -> Iterator[str]:
    """Where there were retries, the tries are only half of the story."""
    retried = [each for each in points if each.reports < each.started]
    for point in retried[:_MOST_NAMED]:
        whose = f"{label(point.parameters)}: " * bool(point.parameters)
        arrive = f"{point.delivered:,} of {point.reports:,} reports arrive"
        within = f", within {number(point['delivery_s'].max)} s of their first wake-up"
        yield f"{whose}Across retries, {arrive}{within * bool(point.delivered)}."
    limits = (each.settings.limits for each in retried)
    if any(each.deadline_s and each.deadline_from != "first_wake" for each in limits):
        yield "The deadline judges each try. For reports, set limits.deadline_from: first_wake."


def on_signals(points: Sequence[PointSummary]) -> Iterator[str]:
    """A level or a coupling loss is not the same signal on every cell."""
    alike: dict[str, dict[float, PointSummary]] = {}
    for point in points:
        groups = point.settings.values["devices"]
        if point.network.rsrp_dbm is not None and not any(each["fleet"] for each in groups):
            written = [[each.get(key) for key in (*_SIGNAL_KEYS, "count")] for each in groups]
            key = repr((written, point.settings.values["seed"], point.runs))
            alike.setdefault(key, {}).setdefault(point.network.rsrp_dbm, point)
    for by_rsrp in alike.values():
        rsrp_dbm, point = next(iter(by_rsrp.items()))
        groups, loss_db = point.settings.values["devices"], point.network.coupling_loss_db or 0
        usual_dbm = round(default_reference_dbm() - loss_db, 2)
        if len({repr(each.settings.values["cell"]) for each in by_rsrp.values()}) > 1:
            listed = ", ".join(f"{dbm:g} dBm on {cell_of(each)}" for dbm, each in by_rsrp.items())
            yield f"The points differ in their signal: the RSRP is {listed}. {_SAME_RSRP}"
            return
        is_like_default = point.settings.values["cell"]["technology"] == DEFAULT_RADIO.name
        if is_like_default and rsrp_dbm != usual_dbm and not all(g["rsrp_dbm"] for g in groups):
            yield (
                f"On {cell_of(point)}, the signal is a coupling loss of {loss_db:g} dB and an RSRP "
                f"of {rsrp_dbm:g} dBm. On the default cell, that loss is {usual_dbm:g} dBm. "
                + _SAME_RSRP
            )
            return


def cell_of(point: PointSummary) -> str:
    return as_typed(point.settings.values["cell"]["model"])
