import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.config.fields import dotted_fields
from nbsim.core.errors import InputError
from nbsim.scenario.layout import ScenarioKeys
from nbsim.scenario.scenario import load_scenario

HUNDRED = list(range(1, 101))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("runs: 1\ndevics: {}", 2, "devics: unknown key. Did you mean devices?"),
        ("handshake:\n  mss_bytes: 5", 2, "Did you mean transport.mss_bytes?"),
        ("handshake:\nsignature: x", 2, "Did you mean handshake.signature?"),
        ("devices:\n  seed: 4", 2, "top level"),
        ("devices:\n  count:5", 1, "space after the colon"),
        ("devices.count: 1\ndevices:\n  count: 2", 3, "repeated; it is first set on line 1"),
        ("devices..count: 1", 1, "not a key"),
        ("devices.count.x: 1", 1, "devices.count: expected a whole number"),
        (
            "application:\n  protocol: coap\nhandshake.protocol: tls1.3",
            3,
            "coap runs over UDP, and tls1.3 over TCP",
        ),
        ("application.protocol: mqtt\nhandshake.protocol: ikev2", 2, "and ikev2 over UDP"),
        ("application.request_bytes: 0\nhandshake.protocol: dtls1.2", 1, "at least one byte"),
        ("cell: lena-nb", 1, "`model:`"),
        ("cell:\n  model: lena", 2, "Did you mean lena-nb?"),
        ("cell:\n  model: mine.yaml", 2, "there is no file"),
        ("cell:\n  carriers: 0", 2, "cell.carriers: expected a whole number from 1"),
        ("transport:\n  device_stack: lwpi", 2, "Did you mean lwip?"),
        ("handshake:\n  signature: ML-KEM-768", 2, "handshake.signature: "),
        ("handshake:\n  key_exchange: ML-KEM-786", 2, "ML-KEM-768"),
        ("handshake:\n  chain: gone.pem", 2, "gone.pem"),
        ("devices:\n  rsrp_dbm: -90\n  coupling_loss_db: 9", 3, "devices.rsrp_dbm"),
        ("devices:\n- {name: a}\n- {count: 1}", 3, "needs a `name`"),
        ("devices:\n- {name: a}\n- {name: a}", 3, "two groups are named a"),
        ("devices:\n- {name: a, model: nrf9160}\n- {name: b, model: x}", 3, "no model is named x"),
        ("devices:\n- {name: a, handshak: {}}", 2, "Did you mean handshake?"),
        ("devices: [5, 10]", 1, "sweep devices.count"),
        ("devices:\n  meters: {count: 1}", 2, "Groups are a list"),
        ("devices: [{name: meters}]\nsweep: {devices.metres.count: 1}", 2, "Did you mean meters?"),
        ("cases: [a, b]", 1, "expected named cases"),
        ("cases:\n  a: {}\n  b: 3", 3, "cases.b: expected the keys"),
        ("cases:\n  a: {}\n  b: {runs: 0}", 3, "runs: expected"),
        ("cases:\n  a: {sweep: {runs: 1}}", 2, "belongs to the whole scenario"),
        ("sweep: [1]", 1, "expected keys with their values"),
        ("sweep:\n  devices.count: []", 2, "has no values"),
        ("sweep:\n  count: [1]", 2, "Did you mean devices.count?"),
        ("sweep:\n  devices.count:\n  - 4\n  - many", 4, "not many"),
        ("report:\n  figures: [{titel: x}]", 2, "Did you mean title?"),
        ("runs: 1e9", 1, "from 1 to 100,000"),
        ("devices: {count: 1e9}", 1, "from 1 to 1,000,000"),
        ("devices: [{name: a, count: 1e6}, {name: b}]", 1, "limit of 1,000,000"),
        (f"devices: {[{'name': n} for n in range(101)]}", 1, "1 to 100 groups"),
        (f"sweep: {{seed: {HUNDRED}, runs: {HUNDRED}, devices.count: {HUNDRED}}}", 1, "10,000"),
        (f"runs: 1e5\nsweep: {{seed: {[*HUNDRED, 0]}}}", 1, "10,000,000, all points together"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_gets_its_file_line_and_fix(load, text, line, words):
    with pytest.raises(InputError) as caught:
        load(text)
    assert f"what-if.yaml, line {line}: " in str(caught.value)
    assert not caught.value.others
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("runs", "expected KEY=VALUE"),
        ("runs=[1", "runs: not valid YAML"),
        ("runs=0", "runs: expected"),
        ("runs=", "runs: has no value"),
        ("devices.model=x", "devices.model: no model"),
        ("sweep.runs=1,2", "a list as [5, 10]"),
        ("sweep.runs=[]", "has no values"),
    ],
)
def test_a_wrong_flag_is_blamed_and_not_the_file(load, flag, words):
    with pytest.raises(InputError, match=r"^--set: ") as caught:
        load("runs: 2\ndevices: {model: nrf9160}", flag)
    assert words in str(caught.value)


def test_a_broken_model_file_is_blamed_with_its_own_line(load, tmp_path):
    (tmp_path / "mine.yaml").write_text("carriers: 2\ndefaults:\n  devices: {cuont: 1}")
    with pytest.raises(InputError, match=r"mine\.yaml, line 3: defaults\.devices\.cuont"):
        load("cell.model: mine.yaml")


def test_a_missing_scenario(load, tmp_path):
    load("")
    with pytest.raises(InputError, match=r"no such file.*Did you mean \S*what-if\.yaml"):
        load_scenario(tmp_path / "what-iff.yaml")
    with pytest.raises(InputError, match="a folder"):
        load_scenario(tmp_path)
    with pytest.raises(InputError, match="cannot read"):
        load_scenario("x" * 5000 + "/a")


@pytest.mark.parametrize(
    "value", [True, float("nan"), object(), {1, 2}, range(10**12), b"1"], ids=type
)
def test_wrong_python_values(value):
    with pytest.raises(InputError, match=r"^overrides: devices\.count: "):
        load_scenario(None, {"devices.count": value})


def test_the_largest_fleets_are_allowed(load):
    assert load("devices.count: 100_000").points()[0].groups[0].devices.count == 100_000


KEYS = st.sampled_from([key for key, _, _ in dotted_fields(ScenarioKeys)] + ["name", "a", ""])
VALUES = st.recursive(
    st.sampled_from([None, 0, 1, -1, 1e300, True, "", "a", "a.yaml", "a\0/", "none", "CE1"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
PREFIXES = st.sampled_from(["", "", "sweep.", "cases.a.", "devices.", "devices.a."])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(st.builds(str.__add__, PREFIXES, KEYS), VALUES, max_size=2), st.booleans())
def test_any_values_load_or_get_a_line_for_each_mistake(values, as_overrides):
    try:
        scenario = load_scenario(None, values) if as_overrides else load_scenario(values)
    except InputError as error:
        assert str(error).count("\n") == len(error.others)
    else:
        assert len(scenario.resolved()["points"]) == len(scenario.points()) > 0
