import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.study.statistics import Statistics, describe, student_t95


def described(values, runs):
    return describe(np.array(values, float), np.array(runs, np.int64))


@pytest.mark.parametrize(
    ("freedom", "printed"),
    [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (9, 2.262), (30, 2.042), (1000, 1.962)],
)
def test_students_t_is_that_of_the_printed_tables(freedom, printed):
    assert student_t95(freedom) == pytest.approx(printed, abs=5e-4)


def test_the_interval_is_over_runs_and_not_over_devices():
    # The run means are 2, 4 and 6: a deviation of 2, so the margin is 4.303 * 2 / sqrt(3).
    found = described([1, 3, 4, 4, 0, 12], [0, 0, 1, 1, 2, 2])
    assert found.mean == 4
    assert (found.ci95_low, found.ci95_high) == pytest.approx((-0.968, 8.968), abs=1e-3)


def test_a_run_weighs_as_much_as_its_finishers_and_one_without_any_is_no_run():
    found = described([1, 1, 1, 5], [0, 0, 0, 7])
    assert found.mean == 2
    # The residuals are -3 and 3, and a run has two values on average.
    assert found.ci95_high == pytest.approx(2 + 12.706 * 3 / 2, abs=1e-3)


def test_one_run_has_no_interval_and_no_value_has_no_statistics():
    assert described([1, 2], [0, 0]).ci95_low is None
    assert described([], []) == Statistics()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.floats(0, 1e6), min_size=1, max_size=40))
def test_percentiles_are_numpys(values):
    found = described(values, [0] * len(values))
    expected = np.percentile(values, [0, 50, 95, 99, 100])
    assert [found.min, found.p50, found.p95, found.p99, found.max] == pytest.approx(expected)
