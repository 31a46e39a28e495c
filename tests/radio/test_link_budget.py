import pytest

from nbsim.radio.cellular.link_adaptation import CRC_BITS
from nbsim.radio.cellular.link_budget import uplink_budget, uplink_reception
from nbsim.radio.nbiot import link_budget
from tests.simulation.runs import plan_of

LOSSES_DB = (144, 154, 164)


def downlink_reception(power_dbm, loss_db):
    cell = plan_of(cell={"power_dbm": power_dbm}).network.cell
    return link_budget.downlink_reception(link_budget.downlink_budget(cell, loss_db).snr_db)


def uplink_receiver(power_dbm, loss_db, tones):
    budget = uplink_budget(plan_of().network.cell, power_dbm, loss_db, tones)
    return uplink_reception(budget.snr_db)


@pytest.mark.parametrize(
    ("power_dbm", "snrs_db"), [(43, (15.4, 5.4, -4.6)), (35, (7.4, -2.6, -12.6))]
)
def test_downlink_snr(power_dbm, snrs_db):
    found_db = [downlink_reception(power_dbm, loss_db).snr_db for loss_db in LOSSES_DB]
    assert found_db == pytest.approx(snrs_db, abs=0.05)


@pytest.mark.parametrize(
    ("tones", "snr_at_144_db"), [(12, -2.6), (6, 0.5), (3, 3.5), (1, 8.2), (0.25, 14.3)]
)
def test_uplink_snr(tones, snr_at_144_db):
    found_db = [uplink_receiver(23, loss_db, tones).snr_db for loss_db in LOSSES_DB]
    assert found_db == pytest.approx([snr_at_144_db - step for step in (0, 10, 20)], abs=0.05)


def test_rsrp_is_the_power_of_one_subcarrier():
    cell = plan_of(cell={"deployment": "in-band"}).network.cell
    found_db = [
        link_budget.reference_signal_dbm(cell) - rsrp_dbm for rsrp_dbm in (-120, -130, -140)
    ]
    assert found_db == pytest.approx(LOSSES_DB, abs=0.25)


# Alcaraz et al. simulated 256-bit blocks. By the table's rows 0 to 4, 6 and 8, they take:
UNITS = (10, 8, 6, 5, 4, 3, 2)
SIMULATED_SNR_DB = {
    1: (-4.3, -3.4, -1.6, -1.3, -0.2, 1.5, 4.5),
    2: (-7.4, -6.4, -5.1, -4.4, -3.4, -2.1, -0.2),
}


@pytest.mark.parametrize("repetitions", [1, 2])
def test_the_uplink_needs_the_snr_of_a_published_link_simulation(repetitions):
    reception = uplink_receiver(23, 144, 12)
    needed_db = [reception.needed_snr_db(256 + CRC_BITS, 144 * n * repetitions) for n in UNITS]
    assert needed_db == pytest.approx(SIMULATED_SNR_DB[repetitions], abs=0.7)


def test_errors_are_one_in_ten_at_the_needed_snr_and_fall_above_it():
    needed_db = uplink_receiver(23, 144, 12).needed_snr_db(280, 576)
    edge_db = 144 + uplink_receiver(23, 144, 12).snr_db - needed_db
    rates = [uplink_receiver(23, edge_db + step, 12).bler(280, 576) for step in (-3, 0, 3)]
    assert rates[0] < 0.01 and rates[1] == pytest.approx(0.1) and rates[2] > 0.9


@pytest.mark.parametrize("target", [0.01, 0.1, 0.5])
def test_bits_per_element_is_the_inverse_of_the_error_rate(target):
    reception = downlink_reception(43, 155)
    bits = 1000 * reception.bits_per_element(target)
    assert reception.bler(bits, 1000) == pytest.approx(target)
