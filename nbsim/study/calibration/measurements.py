"""The CSV file of measurements. A column names a key of the scenario, or a measure."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from nbsim.config.csv_text import Row, letters, read_rows
from nbsim.config.units import quantity_in
from nbsim.config.yaml_text import Text, parse_yaml
from nbsim.core.errors import InputError, Place, shortened
from nbsim.radio.technologies import require_command
from nbsim.scenario.draft import Draft
from nbsim.scenario.layout import GROUP_SECTIONS, shape_at
from nbsim.scenario.scenario import Scenario, drafts_of, scenario_of
from nbsim.simulation.plan import Plan
from nbsim.study.calibration.bench import MEASURES, alone, with_devices
from nbsim.study.study import Notify, plan_points

MAX_ROWS, MAX_CASES, _MAX_FILE_BYTES = 5000, 200, 1 << 22
_LEAST, _MOST = 0.001, 100_000  # seconds or joules


@dataclass(frozen=True)
class Measurement:
    row: int
    parameters: dict[str, Any]
    measured: dict[str, float]
    case: int
    """The index of its plan. Rows with the same conditions share one."""


def read_measurements(
    path: Path, scenario: Scenario, notify: Notify
) -> tuple[list[Measurement], list[Draft], list[Plan]]:
    """The rows, and each case's draft and plan."""
    try:
        rows = _measured_rows(path, notify)
    except InputError as error:
        raise InputError(error.problem, place=Place(path)) from None
    cases: dict[tuple[Any, ...], int] = {}
    measurements, drafts = [], list[Draft]()
    for row, measured in rows:
        keys = [key for key in row.header.columns if key not in MEASURES and row.text(key)]
        values = {Text(key, Place(path, row.number)): _value(row, key, path) for key in keys}
        if "case" in values and not any("case" in each.parameters for each in scenario.points()):
            del values[Text("case")]  # only a label
        case = cases.setdefault(tuple(map(repr, values.items())), len(cases))
        if len(cases) > MAX_CASES:
            problem = f"over the limit of {MAX_CASES} different cases. Give medians of like rows."
            raise InputError(problem, place=Place(path))
        if case == len(drafts):
            drafts.append(_draft(scenario, values, Place(path, row.number)))
        measurements.append(Measurement(row.number, drafts[case].parameters, measured, case))
    plans = []
    for point, plan in plan_points(scenario_of(scenario, drafts), notify):
        count = plan.groups[0].devices.count
        if count > 1 and "devices.count" not in point.parameters:
            notify("Each row is taken as one device alone, unless a column sets devices.count.")
            count = 1
        plans.append(with_devices(alone(plan, plan.groups[0]), count=count))
    for each in measurements:
        _check_measures(each, plans[each.case], Place(path, each.row))
    return measurements, drafts, plans


@cache
def _meaning(heading: str) -> str | None:
    """A key that has a unit may leave out its section, as in `RSRP (dBm)`."""
    names = {letters(name): name for name in (*MEASURES, "case")} | {"rsrp": "devices.rsrp_dbm"}
    for section in ("devices", *GROUP_SECTIONS):
        kind = shape_at([section]).section
        for key in kind.model_fields if kind else ():
            names[letters(f"{section}.{key}")] = f"{section}.{key}"
            if key.endswith(("_dbm", "_db", "_bytes")):
                names.setdefault(letters(key), f"{section}.{key}")
    is_dotted = re.fullmatch(r"[a-z]\w*(\.\w+)+", heading, re.IGNORECASE)
    return names.get(letters(heading), heading if is_dotted else None)


def _measured_rows(path: Path, notify: Notify) -> list[tuple[Row, dict[str, float]]]:
    rows = []
    for row in read_rows(path, _meaning, MEASURES, _MAX_FILE_BYTES):
        if unknown := [each for each in row.header.fields if each and not _meaning(each)]:
            names = shortened(", ".join(unknown))
            notify(f"{path}: these columns name no key and no measure, and are not used: {names}.")
        if measured := {name: _figure(row, name) for name in MEASURES if row.text(name)}:
            rows.append((row, measured))
        else:
            notify(f"{path}: row {row.number} has nothing measured, and is left out.")
        if len(rows) > MAX_ROWS:
            raise InputError(f"over the limit of {MAX_ROWS:,} rows. Give medians of like rows.")
    if not rows:
        raise InputError("there is no measurement under the header.")
    return rows


def _figure(row: Row, measure: str) -> float:
    value = None
    with suppress(ValueError):  # a charge, which has no voltage here
        value = quantity_in(row.decimal(measure), measure)
    if value is None or not _LEAST <= value <= _MOST:
        unit, seen = "joules" if measure == "energy_j" else "seconds", shortened(row.text(measure))
        raise row.error(measure, f'expected {unit} from {_LEAST} to {_MOST:,}, not "{seen}".')
    return float(value)


def _value(row: Row, key: str, path: Path) -> Any:
    text, place = row.text(key), Place(path, row.number)
    if text.startswith(("[", "{")) or text == "null":
        return parse_yaml(text, str(place))
    if key.endswith(("_dbm", "_db", "_s", "_ms", "_bytes")):
        try:
            text = row.decimal(key)
        except InputError as error:
            raise InputError(error.problem, place=place) from None
    return Text(text, place)


def _draft(scenario: Scenario, values: dict[Text, Any], place: Place) -> Draft:
    """The one point that a row leaves of the scenario. Its parameters are what the row sets."""
    if network := next((key for key in values if key.startswith(("cell.", "link."))), None):
        raise InputError("all rows share one cell. Set this in the scenario.", [network], place)
    case = values.get(Text("case"))
    swept: dict[str, Any] = {
        Text(f"sweep.{key}", place): [value] for key, value in values.items() if key != "case"
    }
    own = scenario.with_overrides(swept)
    found = [
        (draft, point)
        for draft, point in zip(drafts_of(own), own.points(), strict=True)
        if case is None or point.parameters.get("case") == case
    ]
    if len(found) != 1:
        problem = f"{len(found)} of the scenario's points match this row, and one must. Give a "
        raise InputError(f"{problem}column for `case`, and for each swept key.", place=place)
    [(draft, point)] = found
    require_command("calibrate", point.cell)
    if point.groups[1:] or point.groups[0].fleet or point.groups[0].devices.placement:
        problem = "a row needs one group of devices with one signal. Give devices.rsrp_dbm."
        raise InputError(problem, place=place)
    return draft


def _check_measures(measurement: Measurement, plan: Plan, place: Place) -> None:
    group = plan.groups[0]
    if "energy_j" in measurement.measured and not group.model.power:
        raise InputError("this module has no power figures.", ["energy_j"], place)
    for name in {"handshake_s", "ready_s"} & measurement.measured.keys():
        if not group.exchange.handshake_steps:
            raise InputError("this row has no handshake. Is it exchange_s?", [name], place)
