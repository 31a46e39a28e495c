"""The booking structures against models that keep a set of single subframes and tones."""

from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.radio.nbiot.checks.frame import valid_subframes
from nbsim.radio.nbiot.downlink import Downlink
from nbsim.radio.nbiot.timing import STANDARD
from nbsim.radio.nbiot.uplink import Uplink
from tests.simulation.runs import plan_of

seeded = settings(max_examples=40, derandomize=True, deadline=None)
ACCESS = [level.access for level in plan_of().network.cell.levels.named().values()]


@pytest.mark.parametrize("carrier", [0, 1])
def test_the_downlink_numbers_the_subframes_that_broadcast_leaves(carrier):
    downlink = Downlink(is_anchor=carrier == 0)
    valid_ms = [ms for ms in range(11_000) if valid_subframes(carrier, ms, ms + 1)]
    assert [downlink.time_ms(index) for index in range(len(valid_ms))] == valid_ms
    assert all(downlink.index(ms) == valid_subframes(carrier, 0, ms) for ms in range(11_000))


def test_broadcast_leaves_about_72_percent_of_the_anchor_carrier():
    # NPBCH, NPSS, NSSS, SIB1-NB and the SI message.
    assert Downlink(is_anchor=True).index(5120) == 5120 - 512 - 512 - 256 - 128 - 32


@seeded
@given(
    st.lists(st.tuples(st.integers(0, 6), st.integers(0, 40), st.integers(1, 12), st.booleans()))
)
def test_downlink_bookings(requests):
    downlink, booked, now = Downlink(is_anchor=False), set(), 0
    for step, ahead, subframes, split in requests:
        now += step
        downlink.forget_before(now)
        start = now + ahead
        free = list(islice((each for each in count(start) if each not in booked), subframes))
        fits = free[0] == start and (split or free[-1] == start + subframes - 1)
        assert downlink.next_free(start) == free[0]
        stretch = downlink.fit(start, subframes, split)
        assert stretch == ((start, free[-1] + 1) if fits else None)
        if stretch:
            assert [each for run in downlink.free_runs(stretch) for each in run] == free
            downlink.book(stretch, subframes)
            booked.update(free)
    assert downlink.booked_subframes == len(booked)


def on_air_ms(due_ms, airtime_ms, tones):
    """One millisecond at a time: wait for preambles on these tones, and pause after each 256."""
    shared = [each for each in ACCESS if set(each.tones) & set(tones)]
    sent_ms, ms = [], due_ms
    while len(sent_ms) < airtime_ms:
        if all((ms - each.start_ms) % each.period_ms >= each.duration_ms for each in shared):
            sent_ms.append(ms)
            ms += 40 * (len(sent_ms) % 256 == 0)
        ms += 1
    return sent_ms


@seeded
@given(
    st.lists(
        st.tuples(
            st.integers(0, 60),
            st.integers(0, 100),
            st.sampled_from([1, 2, 8, 48, 256, 300]),
            st.sampled_from([0.25, 1, 3, 6, 12]),
        ),
        max_size=15,
    )
)
def test_uplink_bookings(requests):
    uplink, booked, now_ms = Uplink(ACCESS, STANDARD), set(), 150
    for step_ms, ahead_ms, airtime_ms, subcarriers in requests:
        now_ms += step_ms
        uplink.forget_before(now_ms)
        width, due_ms = int(4 * subcarriers), now_ms + ahead_ms

        def cells(first, width=width, due_ms=due_ms, airtime_ms=airtime_ms):
            tones = range(first, first + width)
            return {(ms, tone) for ms in on_air_ms(due_ms, airtime_ms, tones) for tone in tones}

        burst = uplink.find(due_ms, airtime_ms, subcarriers)
        if burst is None:
            assert all(cells(first) & booked for first in range(0, 48, width))
            continue
        tones = [tone for tone in range(48) if burst.tones_mask >> tone & 1]
        taken = {(ms, tone) for span in burst.spans_ms for ms in range(*span) for tone in tones}
        assert taken == cells(tones[0])
        assert not taken & booked
        assert burst.end_ms == max(taken)[0] + 1
        uplink.book(burst)
        booked |= taken
    assert uplink.booked_tone_ms == len(booked)
