import csv
from pathlib import Path

import pytest

from nbsim.radio.cellular.checks.air import table_bits
from nbsim.radio.nbiot.block_tables import block_table

TRANSCRIPTIONS = Path(__file__).parents[3] / "shared" / "nbiot"


def entries(channel, category, max_index=13):
    table = block_table(channel, category, max_index)
    return {(each.tbs_index, each.units): each.size_bits for each in table}


def test_the_two_tables_differ_in_six_cells():
    down, up = entries("npdsch", "NB2"), entries("npusch", "NB2")
    assert len(down) == len(up) == 14 * 8
    differing = {cell for cell in down if down[cell] != up[cell]}
    assert differing == {(6, 10), (7, 6), (7, 8), (8, 10), (10, 6), (12, 4)}


@pytest.mark.parametrize(
    ("channel", "units", "narrow"),
    [("npdsch", "n_sf", "inband_allowed"), ("npusch", "n_ru", "single_tone_allowed")],
)
def test_the_tables_match_an_independent_transcription(channel, units, narrow):
    if not TRANSCRIPTIONS.is_dir():
        pytest.skip("the transcriptions are not beside the checkout")
    rows = list(csv.DictReader((TRANSCRIPTIONS / f"tbs_{channel}.csv").read_text().splitlines()))

    def cells(rows):
        return {(int(row["i_tbs"]), int(row[units])): int(row["tbs_bits"]) for row in rows}

    assert entries(channel, "NB2") == table_bits(channel.upper()) == cells(rows)
    assert entries(channel, "NB1") == cells(row for row in rows if row["release"] == "13")
    assert entries(channel, "NB2", 10) == cells(row for row in rows if row[narrow] == "1")
