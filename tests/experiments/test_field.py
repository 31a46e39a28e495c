"""The Oslo cells meet their targets, and the scripts notice when they do not."""

import importlib

import numpy as np
import pytest


@pytest.fixture
def oslo_fit(common):
    return importlib.import_module("oslo_fit")


def test_the_shipped_cells_meet_the_field_in_every_form(experiment, tmp_path):
    status, output = experiment("field", "--out", tmp_path)
    assert status == 0, output
    assert all(place in output for place in ("South Africa", "Tromsø", "Germany"))
    assert (tmp_path / "oslo.png").stat().st_size > 0


def test_a_network_that_is_twice_as_slow_is_missed(experiment, misprint):
    misprint("connected_p50_s", 2, operator="Telia")
    status, output = experiment("field")
    assert status == 1
    assert "MISSED" in output


def test_a_step_finds_planted_values_in_spite_of_an_outlier(oslo_fit):
    start = oslo_fit.starting_rungs()
    strides = np.array([knob.stride for knob in oslo_fit.KNOBS])
    luck = np.random.default_rng(1)
    planted = luck.integers(-1, 2, len(start))
    slope = luck.normal(0, 0.2, (50, 3, len(start)))
    error = -slope @ planted
    error[7, 0] += 2
    assert oslo_fit.step(start, error, slope).tolist() == (start + planted * strides).tolist()


def test_the_written_models_of_the_first_guess_do_worse_than_the_shipped(oslo_fit, tmp_path):
    cases = oslo_fit.oslo.cases()
    files = oslo_fit.write_models(oslo_fit.models(oslo_fit.starting_rungs(), cases), tmp_path)
    rough, shipped = (
        oslo_fit.oslo.deviations(cases, oslo_fit.oslo.simulate(cases, 1, files=each))
        for each in (files, None)
    )
    assert shipped[-1] < 0.25 < rough[-1]
