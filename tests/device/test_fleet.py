import pytest

from nbsim.core.errors import InputError
from nbsim.device import fleet
from nbsim.device.fleet import read_fleet

CLEAN = "meter,cell,rsrp_dbm\n1,North,-98.5\n2,South,-120\n3,North,-104.2\n"
LEVELS = ("CE0", "CE1", "CE2")
CELLS = {"north": (128.5, 134.2), "south": (150.0,)}


@pytest.fixture
def read(tmp_path):
    def losses(content):
        path = tmp_path / "fleet.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return {key: cell.losses_db for key, cell in read_fleet(path, 30, LEVELS)[0].items()}

    return losses


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\N{BOM}" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("-98.5", '"-98,5"'),
        CLEAN.replace("-120", "\N{MINUS SIGN}120\N{NO-BREAK SPACE}dBm"),
        CLEAN.replace("-120", "-1.2E+02"),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("3,North", "3,NORTH"),
        CLEAN.replace("\n3", "\nmeter,cell,rsrp_dbm\n3"),
        CLEAN.replace("cell,rsrp_dbm", "Serving Cell ID,Avg. RSRP (dBm)"),
        CLEAN.upper(),
        'RSRP export, "March"\n\nRSRP\n' + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Coupling loss [dB];Sector\n128,5;North\n150;South\n134,24;North",
        "cell,rsrp,coupling_loss_db\nNorth,-98.5,\nSouth,-90,150\nNorth,,134.2",
    ],
)
def test_a_file_as_it_is_really_saved(read, text):
    assert read(text) == CELLS


@pytest.mark.parametrize("text", ["RSRP\n-98,5\n-120\n", ",rsrp\n0,-98.5\n1,-120\n"])
def test_a_file_without_cells(read, text):
    assert read(text) == {"": (128.5, 150.0)}


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Meter,Cell No,RSRP\nW1,A,-98\nW2,B,-99", {"a": (128,), "b": (129,)}),
        ("Meter,eNodeB,RSRP\nW1,A,-98\nW2,B,-99", {"a": (128,), "b": (129,)}),
        (
            "Cell,Devices,Avg RSRP\nA,400,-98\nB,250,-99\nC,0,",
            {"a": (128,) * 400, "b": (129,) * 250},
        ),
        ("Count;RSRP\n1 000;-98\n2,0;-99", {"": (128,) * 1000 + (129,) * 2}),
        ('Devices,RSRP\n-,dBm\n"1,200",-98', {"": (128,) * 1200}),
        ("Cell,PCI,RSRP\nA,7,-98\nA,,-99", {"a": (128, 129)}),
        ("Meter,Count,RSRP\nW1,96,-98", {"": (128,)}),
        ("Cell ID,Cell Name,RSRP\n1,A,-98\n2,A,-99", {"a": (128,), "a 2": (129,)}),
        ("eNB ID,Cell,RSRP\n7,1,-98\n8,1,-99\n7,1,-90", {"1": (128, 120), "1 8": (129,)}),
        ("imei,cell_id,ce_level\n1,A,0\n2,A,CE2\n3,A,ECL 1", {"a": ("CE0", "CE2", "CE1")}),
        ("rsrp,coverage\n-98,good", {"": (128,)}),
    ],
)
def test_cells_counts_and_levels_under_other_headings(read, text, cells):
    assert read(text) == cells


def test_two_spellings_of_an_accent_are_one_cell(read):
    assert read("cell,rsrp\nN\u00eemes,-90\nNi\u0302mes,-91") == {"n\u00eemes": (120, 121)}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (CLEAN.replace("-120", "n/a"), "row 3, column 3 (rsrp_dbm): expected an RSRP from -200"),
        ("Title\n\n" + CLEAN.replace("-120", ""), "row 5, column 3 (rsrp_dbm)"),
        (CLEAN.replace("-120", "0"), 'not "0"'),
        (CLEAN.replace("-120", "120"), 'not "120"'),
        (CLEAN.replace("-120", "nan"), 'not "nan"'),
        ("coupling_loss_db\n140\n#DIV/0!", "row 3, column 1 (coupling_loss_db)"),
        (CLEAN.replace("South", ""), "row 3, column 2 (cell): the cell is missing"),
        (CLEAN.replace("South", "South\x1b[0m"), "row 3, column 2 (cell): the cell's name has"),
        (CLEAN.replace("-98.5", "-98,5"), "row 2 has more columns than the header"),
        ("meter,rsrp\n1,-90\nAverage,-90", "row 3 is a summary"),
        (CLEAN.replace("South", '"South'), "row 3: not valid CSV"),
        ("cell id,Cell ID,rsrp\n1,2,-90", '"cell id" and "Cell ID" mean the same'),
        ('devices,rsrp\n"1,2",-90', "row 2, column 1 (devices): expected a number of devices"),
        ("devices,rsrp\n1.000,-90", 'not "1.000"'),
        ("devices,rsrp\n999999999,-90", "limit of 1,000,000 devices"),
        ("devices,rsrp\n0,-90", "0 cells"),
        ("rsrp\n-\n-90", 'not "-"'),
        ("ecl\n255", "expected a level from 0 to 2"),
        ("meter,signal\n1,-90", "a column rsrp_dbm, coupling_loss_db or ce_level"),
        ("", "a column rsrp_dbm"),
        ("cell,rsrp\n", "no device under the header"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("South", "S\u00fcd").encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_told_why(read, content, said):
    with pytest.raises(InputError) as refused:
        read(content)
    assert said in str(refused.value)
    assert "fleet.csv" in str(refused.value)


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_DEVICES", "MAX_CELLS"])
def test_limits_of_size(read, monkeypatch, limit):
    monkeypatch.setattr(fleet, limit, 1)
    with pytest.raises(InputError, match="limit"):
        read(CLEAN)
