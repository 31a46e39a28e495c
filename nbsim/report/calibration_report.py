"""A calibration in the terminal, and as JSON."""

import math
from statistics import median

from nbsim.report.table import Table
from nbsim.report.words import NOTHING, as_typed, counted, number, short_key, sizes_sentence
from nbsim.study.calibration.calibration import Calibration
from nbsim.study.calibration.doubt import PINNED, UNSEEN, shown
from nbsim.study.manifest import Json

_MOST_ROWS_SHOWN = 60
_POOR = 0.2


def document(fit: Calibration) -> Json:
    points = [
        {
            "parameters": row.parameters,
            "row": row.row,
            "sizes_source": fit.plans[row.case].groups[0].handshake.sizes_source,
        }
        | {
            name: {
                "measured": value,
                "fitted": _finite(fit.fitted[row.case][name]),
                "held_out": _finite(fit.held_out[row.case][name]) if fit.held_out else None,
            }
            for name, value in row.measured.items()
        }
        for row in fit.rows
    ]
    errors = {
        name: {"fitted": _finite(fitted), "held_out": _finite(held_out)}
        for name, (fitted, held_out) in median_errors(fit).items()
    }
    return {
        "points": points,
        "median_errors": errors,
        "settings": [each._asdict() for each in fit.findings],
        "fitted_to": fit.fitted_to.model_dump(mode="json"),
        "next_measurement": fit.next_measurement,
    }


def median_errors(fit: Calibration) -> dict[str, list[float]]:
    """For each measure, as shares: of the fit, and of the fits that had not seen the row."""
    return {
        name: [
            median(
                abs(figures[row.case][name] / row.measured[name] - 1) if figures else math.nan
                for row in fit.rows
                if name in row.measured
            )
            for figures in (fit.fitted, fit.held_out)
        ]
        for name in dict.fromkeys(name for row in fit.rows for name in row.measured)
    }


def summary(fit: Calibration) -> str:
    errors = median_errors(fit).items()
    if not fit.held_out:
        return "One case was fitted, so there is none left to check the fit against."
    parts = (
        f"{name} {_percent(new)} unseen, {_percent(seen)} fitted" for name, (seen, new) in errors
    )
    return f"Median error of {len(fit.rows):,} rows: {'; '.join(parts)}."


def tables(fit: Calibration) -> list[Table]:
    keys = dict.fromkeys(key for row in fit.rows for key in row.parameters)
    varied = [key for key in keys if len({str(row.parameters.get(key)) for row in fit.rows}) > 1]
    rows = [
        [
            str(row.row),
            " ".join(as_typed(row.parameters.get(key, NOTHING)) for key in varied),
            name,
            number(value),
            *(
                _figure(each[row.case][name]) if each else NOTHING
                for each in (fit.fitted, fit.held_out)
            ),
        ]
        for row in fit.rows[:_MOST_ROWS_SHOWN]
        for name, value in row.measured.items()
    ]
    headers = ["row", ", ".join(map(short_key, varied)), "measure", "measured", "fitted", "unseen"]
    notes = ["Unseen: by a fit that was made without that row."]
    if len(fit.rows) > _MOST_ROWS_SHOWN:
        notes.append(f"--json has all {counted(len(fit.rows), 'row')}.")
    settings = [
        [each.key, each.in_words(), shown(each.usual), shown(each.fitted)]
        for each in fit.findings
        if each.fitted != each.usual
    ]
    return [
        Table("Measured against fitted", headers, rows, 3, notes),
        Table("Settings that moved", ["setting", "by the rows", "before", "fitted"], settings, 2),
    ]


def notes(fit: Calibration) -> list[str]:
    lines = []
    if poor := [name for name, (_, unseen) in median_errors(fit).items() if unseen > _POOR]:
        lines.append(f"The other rows predict {' and '.join(poor)} poorly. Measure more like them.")
    for verdict in (PINNED, UNSEEN):
        same = (it.key for it in fit.findings if it.verdict == verdict and it.fitted == it.usual)
        if keys := ", ".join(same):
            lines.append(f"Unchanged, and {verdict}: {keys}.")
    return [
        *lines,
        f"Measure next: {fit.next_measurement}. The fits that are as good disagree most on it.",
        sizes_sentence(plan.groups[0].handshake.sizes_source for plan in fit.plans),
    ]


def _finite(value: float) -> float | None:
    return round(value, 6) if math.isfinite(value) else None


def _figure(value: float) -> str:
    return number(value) if math.isfinite(value) else "fails"


def _percent(share: float) -> str:
    return f"{100 * share:.0f} %" if math.isfinite(share) else "most fail"
