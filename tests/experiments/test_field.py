"""The fitted cells meet their targets, and the scripts notice when they do not."""

import nbsim


def test_the_shipped_cells_meet_the_field(experiment, tmp_path):
    status, output = experiment("field", "--out", tmp_path)
    assert status == 0, output
    assert all(place in output for place in ("Hungary", "Tromsø", "Germany"))
    assert (tmp_path / "fitted.png").stat().st_size > 0


def test_a_network_that_is_twice_as_slow_is_missed(experiment, misprint):
    misprint("connected_p50_s", 2, operator="Telia")
    status, output = experiment("field")
    assert status == 1
    assert "MISSED   telia-oslo" in output


def test_a_hidden_cell_is_predicted_from_small_exchanges(experiment):
    status, output = experiment("calibration", "--only", "hidden")
    assert status == 0, output


def test_a_refitted_cell_runs_and_a_handshake_on_it_is_far_outside(experiment, tmp_path):
    assert experiment("fit_cells", "--out", tmp_path)[0] == 0
    for cell in (str(tmp_path / "vodacom-huawei.yaml"), "telia-oslo"):
        [point] = nbsim.run({"sizes": "recorded", "cell.model": cell}, jobs=1).points
        assert any("fits that were about as good give" in note for note in point["notes"])
