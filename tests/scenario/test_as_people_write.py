"""Units from data sheets, commas inside numbers, hints, and several mistakes in one file."""

from functools import reduce
from itertools import combinations

import pytest

from nbsim.config.fields import dotted_fields
from nbsim.config.units import quantity_in, split_unit
from nbsim.core.errors import InputError
from nbsim.device.settings import check_devices
from nbsim.scenario.layout import ScenarioKeys
from nbsim.scenario.scenario import load_scenario

MODULE = """\
power:
  sending: [{at_dbm: 0, draw_ma: 45}, {at_dbm: 23 dBm, draw_mw: 0.22 A}]
  receiving_ma: 28
  psm_ua: 3.5
  voltage_v: 3.6
"""


def setting(scenario, key, point=0):
    point = scenario.points()[point]
    owner = point.groups[0] if hasattr(point.groups[0], key.split(".")[0]) else point
    return reduce(getattr, key.split("."), owner)


def refusal(load, text, *flags):
    with pytest.raises(InputError) as caught:
        load(text, *flags)
    return str(caught.value)


@pytest.mark.parametrize(
    ("key", "text", "meant"),
    [
        ("application.interval_s", "6h", 21_600),
        ("application.interval_s", "1.5 Days", 129_600),
        ("application.interval_s", "1 year", 31_557_600),
        ("application.interval_s", "6\N{NARROW NO-BREAK SPACE}h", 21_600),
        ("cell.backhaul_ms", "0.07 s", 70),
        ("cell.single_tone_khz", "3750 Hz", 3.75),
        ("limits.ram_bytes", "64 kB", 64_000),
        ("limits.ram_bytes", "64KiB", 65_536),
        ("limits.monthly_bytes", "1.5 MB", 1_500_000),
        ("limits.deadline_share", "99.9 %", 0.999),
        ("devices.self_discharge_percent", "2%", 2),
        ("devices.rsrp_dbm", "\N{MINUS SIGN}110 dBm", -110),
        ("devices.battery_wh", "2600 mAh at 3.6 V", 9.36),
        ("devices.battery_wh", "19Ah @ 3.6V", 68.4),
        ("devices.placement.radius_m", "2 km", 2000),
        ("link.rate_kbps", "1 Mbit/s", 1000),
        ("link.loss", "1e-1 %", 0.001),
        ("handshake.flights_bytes", "[415 B, 1 kB]", (415, 1000)),
    ],
)
def test_a_value_may_carry_its_unit(load, key, text, meant):
    assert setting(load(f"{key}: {text}"), key) == meant


def test_every_key_takes_the_unit_that_its_name_ends_in():
    keys = [key for key, _, shape in dotted_fields(ScenarioKeys) if shape.takes_numbers]
    units = {key: unit for key in keys if (unit := split_unit(key)[1])}
    assert len(units) > 60
    assert {quantity_in(f"7 {unit}", key) for key, unit in units.items()} == {7}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("limits.ram_bytes: 64k", "could mean 64 kB (by 1000) or 64 KiB (by 1024)"),
        ("limits.ram_bytes: 64 KB", "could mean 64 kB"),
        ("limits.ram_kb: 64", "could mean 64 kB"),
        ("limits.ram_bytes: 1.500 kB", "could mean 1.5 or 1500"),
        ("limits.ram_bytes: 1,5 kB", "without commas"),
        ("link.rate_kbps: 8 kBps", "its unit"),
        ("application.interval_s: 5 m", "its unit"),
        ("devices.rsrp_dbm: -100 dB", "its unit"),
        ("devices.count: 5 k", "its unit"),
        ("devices.battery_mah: 2600", "needs a voltage. Add one to its section: `voltage_v: 3.6`"),
        ("devices: {battery_mah: 19.000, voltage_v: 3.6}", "could mean 19 or 19000"),
        ("devices: {battery_mah: 2600, voltage_v: high}", "voltage_v: expected a number"),
        ("devices: {battery_mah: 2600, voltage_v: 3.600 mAh}", "voltage_v: expected a number"),
        ("application: {interval_s: 60, interval_h: 1}", "repeated"),
        ("application.interval_s: 1e308 years", "expected a number"),
    ],
)
def test_a_doubtful_unit_is_asked_about(load, text, words):
    said = refusal(load, text)
    assert words in said
    assert "\n" not in said


def test_a_key_in_another_unit_is_the_same_key(load):
    text = "devices: [{name: a, battery_wh: 5, voltage_v: 3.6}]\n"
    text += "sweep.devices.a.battery_mah: [1000, 2500]"
    swept = load(text)
    assert [setting(swept, "devices.battery_wh", point) for point in (0, 1)] == [3.6, 9]
    assert swept.points()[1].parameters == {"devices.a.battery_mah": 2500}
    [fixed] = load(text, "devices.battery_wh=7").points()
    assert (fixed.parameters, fixed.groups[0].devices.battery_wh) == ({}, 7)


def test_swept_values_are_labelled_in_the_keys_unit(load):
    points = load("sweep.application.interval_s: [30 min, 1 d]").points()
    assert [each.parameters["application.interval_s"] for each in points] == [1800, 86_400]


def test_a_module_in_currents_lies_over_one_in_milliwatts(load, tmp_path):
    (tmp_path / "meter.yaml").write_text(f"based_on: nrf9160\n{MODULE}")
    scenario = load("devices.model: meter.yaml", "devices.model.power.idle_mw=500 µA")
    power = check_devices(setting(scenario, "devices")).power
    assert [each.draw_mw for each in power.sending] == [162, 792]
    assert (power.receiving_mw, power.psm_mw, power.idle_mw) == (100.8, 0.0126, 1.8)
    assert power.waiting_mw == 11


def test_all_that_a_module_lacks_is_named_at_once(load, tmp_path):
    (tmp_path / "meter.yaml").write_text(MODULE.replace("28", "lots"))
    lines = refusal(load, "devices.model: meter.yaml").splitlines()
    assert sum("is missing" in line for line in lines) == 7
    assert "meter.yaml, line 3: power.receiving_mw: expected a number" in lines[7]
    assert len(lines) == 8


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("[415, 1,059, 80]", "1,059"),
        ("[415,1,059,80]", "415,1,059,80"),
        ("[140,5, 150,5]", "140,5"),
        ("[1,000]", "1,000"),
        ("[100, 1,234,567]", "1,234,567"),
        ("[1,5 kB]", "1,5 kB"),
        ("[1.200,5,\n  300]", "1.200,5"),
    ],
)
def test_a_comma_that_may_be_inside_a_number_is_refused(load, text, quoted):
    said = refusal(load, f"runs: 1\nhandshake.flights_bytes: {text}")
    assert f"line 2: {quoted} could be one number or several" in said


@pytest.mark.parametrize(
    "text", ["[1,5,10]", "[ 1,5,10 ]", "[1, 5, 10]", "['1','5', 10]", "[1 ,5 ,10]"]
)
def test_lists_that_can_mean_only_one_thing(load, text):
    assert setting(load(f"handshake.flights_bytes: {text}"), "handshake.flights_bytes") == (
        1,
        5,
        10,
    )


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        *((key, None) for key in ("handshake.kem", "handshake.mutual", "devices.psm")),
        *((key, None) for key in ("devices.ce_level", "devices.battery_mw", "limits.deadline_m")),
        ("devices.batery_mah", "battery_mah"),
        ("application.intervall_h", "interval_h"),
        ("devices.interval_h", "application.interval_h"),
        ("devices.coupling_loss", "coupling_loss_db"),
        ("handshake.key-exchange", "key_exchange"),
    ],
)
def test_a_hint_is_the_key_that_was_meant_or_there_is_none(load, key, hint):
    said = refusal(load, f"{key}: 1")
    assert said.endswith(f"Did you mean {hint}?") if hint else "Did you mean" not in said


MISTAKES = {
    "devics: {}": "devics",
    "devices.count: many": "many",
    "devices.placement.radius_m: far": "far",
    "handshake.signature: Falcom-512": "Falcom",
    "sweep.transport.mss_bytes: [536, big]": "big",
    "cases.a.limits.deadline_s: soon": "soon",
    "cases.b.limits.deadline_s: never": "never",
    "cell.model: lena": "lena",
    "report.tables: [tiem]": "tiem",
}


def test_every_mistake_of_a_file_gets_one_line(load):
    for chosen in (*combinations(MISTAKES, 2), MISTAKES):
        lines = refusal(load, "\n".join(chosen)).splitlines()
        assert len(lines) == len(chosen), lines
        for number, (line, mistake) in enumerate(zip(lines, chosen, strict=True), start=1):
            assert f"line {number}: " in line and MISTAKES[mistake] in line


def test_mistakes_in_flags_and_in_python_values_are_listed_too(load):
    assert len(refusal(load, "runs: 0", "seed=x", "devices.cuont=1").splitlines()) == 3
    with pytest.raises(InputError) as caught:
        load_scenario({"runs": 0, "devices": {"count": 0, "kem": 1}})
    assert len(str(caught.value).splitlines()) == 3


def test_the_report_can_be_removed():
    assert load_scenario("study").report.published
    assert load_scenario("study", {"report": None}).report == load_scenario().report
