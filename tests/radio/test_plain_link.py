import pytest

from nbsim.core.trace import PacketEvent
from tests.simulation.runs import checked_run, events

DATAGRAM = {
    "handshake": {"protocol": "none"},
    "application": {"protocol": "udp", "request_bytes": 958, "response_bytes": 0},
}


def test_devices_queue_for_the_rate_and_then_wait_for_the_delay():
    link = {"rate_kbps": 80, "delay_ms": 30, "frame_overhead_bytes": 14}  # 1000 bytes in 100 ms
    record = checked_run(link=link, devices={"count": 3}, **DATAGRAM)
    assert [each.exchange_s for each in record.connections] == [0.13, 0.23, 0.33]
    assert record.peak_connected == 3


def test_the_share_of_lost_packets_is_the_setting():
    record = checked_run(link={"loss": 0.25}, devices={"count": 400}, **DATAGRAM)
    failures = [each.failure for each in record.connections if each.failure]
    assert set(failures) == {"no_reply"}
    assert len(failures) == pytest.approx(100, abs=26)  # three standard deviations


@pytest.mark.parametrize("protocol", ["tls1.3", "dtls1.3"])
def test_packets_fit_the_mtu(protocol):
    record = checked_run(link={"mtu_bytes": 300}, handshake={"protocol": protocol})
    assert max(each.packet.size_bytes for each in events(record, PacketEvent)) == 300


def test_a_handshake_over_tcp_takes_its_round_trips():
    link = {"rate_kbps": 1e9, "delay_ms": 100}
    (connection,) = checked_run(link=link, handshake={"flights_bytes": [300, 2000, 80]}).connections
    assert connection.handshake_s == pytest.approx(0.5, abs=1e-4)
    assert connection.uplink_retransmissions == connection.downlink_retransmissions == 0


@pytest.mark.parametrize("mode", ["full", "resume"])
@pytest.mark.parametrize("protocol", ["dtls1.2", "dtls1.3"])
def test_dtls_and_coap_mend_every_loss_if_they_may_try_long_enough(protocol, mode):
    record = checked_run(
        link={"loss": 0.2, "mtu_bytes": 400},
        devices={"count": 60},
        handshake={"protocol": protocol, "mode": mode, "timer": {"resends": 100}},
        application={"protocol": "coap", "response_bytes": 600, "resends": 20},
    )
    assert {each.failure for each in record.connections} == {None}
