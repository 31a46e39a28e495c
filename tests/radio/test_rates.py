"""The well-known rates of NB-IoT come out of the scheduler, on long transfers."""

from itertools import pairwise
from statistics import mode

import pytest

from tests.simulation.runs import checked_run, transmissions

NB2 = {"category": "NB2"}
TWO_PROCESSES = {"category": "NB2", "harq_processes": 2}
ALWAYS_OPEN = {"subframes": 1, "period_ms": 1}
ALWAYS_OPEN_FOR_TWO = {"subframes": 8, "period_ms": 8}
TWO_IN_16_MS = {"subframes": 8, "period_ms": 16}
EVERY_16_MS = {"subframes": 1, "period_ms": 16}


def usual_cycle(channel, space, cell, devices):
    """The commonest block and cycle on the second carrier, which has no broadcast."""
    sizes_bytes = {"request_bytes": 12_000, "response_bytes": 0}
    if channel == "NPDSCH":
        sizes_bytes = {"request_bytes": 1, "response_bytes": 12_000}
    record = checked_run(
        cell={"carriers": 2, "levels": {"CE0": {"search_space": space}}, **cell},
        devices={"count": 2, "coupling_loss_db": 110, **devices},
        handshake={"protocol": "none"},
        application={"protocol": "udp", "timeout_s": 600, **sizes_bytes},
    )
    blocks = transmissions(record, channel, carrier=1, purpose="data")
    starts_ms = [each.spans_ms[0][0] for each in blocks[:: devices.get("harq_processes", 1)]]
    return mode(each.block for each in blocks), mode(b - a for a, b in pairwise(starts_ms))


@pytest.mark.parametrize(
    ("channel", "space", "cell", "devices", "sending_kbps", "cycle_ms", "sustained_kbps"),
    [
        ("NPDSCH", ALWAYS_OPEN, {}, {}, 226.7, 25, 27.2),
        ("NPDSCH", ALWAYS_OPEN, {"deployment": "in-band"}, {}, 170, 26, 26.2),
        ("NPUSCH", ALWAYS_OPEN, {}, {}, 250, 16, 62.5),
        ("NPUSCH", ALWAYS_OPEN, {"uplink_tones": [1]}, {}, 20.8, 60, 16.7),
        ("NPUSCH", ALWAYS_OPEN, {"uplink_tones": [1], "single_tone_khz": 3.75}, {}, 5.2, 204, 4.9),
        ("NPDSCH", ALWAYS_OPEN, {}, NB2, 253.6, 32, 79.25),
        ("NPUSCH", ALWAYS_OPEN, {}, NB2, 253.6, 22, 115.3),
        ("NPDSCH", ALWAYS_OPEN_FOR_TWO, {}, TWO_PROCESSES, 253.6, 40, 126.8),
        ("NPUSCH", TWO_IN_16_MS, {}, TWO_PROCESSES, 253.6, 32, 158.5),
        # The data sheet of the M5311 module.
        ("NPDSCH", EVERY_16_MS, {}, {}, 226.7, 32, 21.25),
        ("NPUSCH", EVERY_16_MS, {}, {}, 250, 16, 62.5),
        ("NPUSCH", EVERY_16_MS, {"uplink_tones": [1]}, {}, 20.8, 64, 15.625),
    ],
)
def test_peak_rates(channel, space, cell, devices, sending_kbps, cycle_ms, sustained_kbps):
    block, measured_ms = usual_cycle(channel, space, cell, devices)
    cycle_bits = block.size_bits * devices.get("harq_processes", 1)
    assert measured_ms == cycle_ms
    assert block.size_bits / block.airtime_ms == pytest.approx(sending_kbps, abs=0.05)
    assert cycle_bits / measured_ms == pytest.approx(sustained_kbps, abs=0.05)


@pytest.mark.parametrize(
    ("flights_bytes", "least_kbps", "most_kbps"), [([1, 100_000], 12, 27.2), ([100_000], 25, 62.5)]
)
def test_a_long_transfer_through_tcp(flights_bytes, least_kbps, most_kbps):
    record = checked_run(
        devices={"coupling_loss_db": 120}, handshake={"flights_bytes": flights_bytes}
    )
    assert least_kbps < 800 / record.connections[0].handshake_s < most_kbps
