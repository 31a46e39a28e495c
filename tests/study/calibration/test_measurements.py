import pytest

from nbsim import InputError, load_scenario
from nbsim.study.calibration.measurements import read_measurements

SCENARIO = {"sizes": "recorded", "handshake.protocol": "none", "application.protocol": "udp"}
CLEAN = "devices.rsrp_dbm,application.request_bytes,connected_s\n-90.5,20,2.5\n-110,512,4\n"


@pytest.fixture
def read(tmp_path):
    def read(text, **keys):
        path, notices = tmp_path / "bench.csv", []
        path.write_text(text, encoding="utf-8")
        rows, _, plans = read_measurements(path, load_scenario(SCENARIO | keys), notices.append)
        return rows, [plan.groups[0] for plan in plans], " ".join(notices)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffBench notes\r\n\r\nRSRP (dBm);Request bytes;Connected (s)\r\n"
        "\N{MINUS SIGN}90,5;20;2,5\r\n;;\r\n-110 dBm;512 bytes;4 s\r\n",
        "Devices.RSRP_dBm\tapplication.request_bytes\tconnected_s\n-90.5\t20\t2.5\n-110\t512\t4",
    ],
)
def test_a_file_means_the_same_however_it_was_saved(read, text):
    rows, groups, _ = read(text)
    assert [row.measured for row in rows] == [{"connected_s": 2.5}, {"connected_s": 4}]
    assert [each.devices.rsrp_dbm for each in groups] == [-90.5, -110]
    assert [each.exchange.steps[0].size_bytes for each in groups] == [20, 512]


def test_repeats_are_one_case_and_an_empty_cell_leaves_the_scenario(read):
    text = "case,devices.rsrp_dbm,connected_s\na,-90,2\nb,-90,3\nc,,4\n"
    rows, groups, _ = read(text, **{"devices.rsrp_dbm": -70})
    assert [row.case for row in rows] == [0, 0, 1]
    assert [each.devices.rsrp_dbm for each in groups] == [-90, -70]


def test_a_row_picks_one_of_the_scenarios_cases(read):
    cases = {"small": {"application.request_bytes": 9}, "large": {"application.request_bytes": 99}}
    _, groups, _ = read("case,connected_s\nlarge,3\nsmall,2\n", cases=cases)
    assert [each.exchange.steps[0].size_bytes for each in groups] == [99, 9]
    with pytest.raises(InputError, match="line 2: 2 of the scenario's points match"):
        read("connected_s\n3\n", cases=cases)


def test_what_is_not_used_is_named(read):
    text = "connected_s,weather\n2,rain\n,sun\n"
    rows, [group], notices = read(text, **{"devices.count": 30})
    assert (len(rows), group.devices.count) == (1, 1)
    assert all(each in notices for each in ("used: weather", "row 3 has nothing", "device alone"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "-100,20,timeout\n", r'row 4, column 3 \(connected_s\): .* not "timeout"'),
        (CLEAN + "-100,20,0\n", "row 4, column 3"),
        (CLEAN + "strong,20,3\n", "line 4: devices.rsrp_dbm"),
        (CLEAN + '-100,"1,024",3\n', "line 4: .*could mean"),
        (CLEAN + "Mean,,3\n", "row 4 is a summary"),
        ("devices.rsrp_dmb,connected_s\n-90,2\n", "Did you mean rsrp_dbm"),
        ("cell.backhaul_ms,connected_s\n9,2\n", "all rows share one cell"),
        ("handshake_s\n2\n", "line 2: handshake_s: this row has no handshake"),
        ("connected_s,Connected (s)\n2,2\n", "mean the same"),
        ("rsrp_dbm,time\n-90,2\n", "a header with a column connected_s"),
        ("connected_s\n", "no measurement"),
        ("connected_s\n" + "2\n" * 5001, "limit of 5,000 rows"),
    ],
    ids=lambda value: value[-25:],
)
def test_what_cannot_be_used_is_refused_by_its_place(read, text, message):
    with pytest.raises(InputError, match=f"bench.csv.*{message}"):
        read(text)


def test_a_measured_value_may_be_in_another_unit(read):
    rows, _, _ = read("connected_s;energy_j\n950 ms;1,250\n2 min;400 mJ")
    assert [[*row.measured.values()] for row in rows] == [[0.95, 1.25], [120, 0.4]]


@pytest.mark.parametrize(
    "text",
    [
        'connected_s,energy_j\n"1,250",2.5',
        "connected_s;energy_j\n1.250;2,5",
        'application.interval_s,connected_s\n"1,250",2',
    ],
)
def test_a_mark_that_may_part_thousands_is_asked_about(read, text):
    with pytest.raises(
        InputError, match=r"row 2, column 1 .* could mean 1250 or 1\.2500"
    ) as caught:
        read(text)
    assert "bench.csv" in str(caught.value)
