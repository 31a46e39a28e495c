"""What is read from TCP's headers, and the clock's account of its lag. No namespace is needed."""

import dpkt
import pytest
from dpkt.tcp import TH_ACK, TH_FIN, TH_RST, TH_SYN

from nbsim.core.steps import Side
from nbsim.emulation import clock
from nbsim.emulation.packets import Flows

UP, DOWN = Side.CLIENT, Side.SERVER


def send(flows, sender, flags, seq, ack=0, size=0, arrives=True):
    ports = (5000, 443)[:: 1 if sender is UP else -1]
    tcp = dpkt.tcp.TCP(sport=ports[0], dport=ports[1], flags=flags, seq=seq, ack=ack)
    tcp.data = bytes(size)
    packet = flows.sent(sender, bytes(dpkt.ip.IP(p=6, data=tcp)))
    if arrives:
        flows.seen_at_device(sender, packet)
    return packet


def opened():
    flows = Flows()
    send(flows, UP, TH_SYN, 100)
    assert not flows.are_open, "a client that gave up connecting leaves nothing to wait for"
    send(flows, DOWN, TH_SYN | TH_ACK, 900, 101)
    assert flows.are_open
    return flows


def test_resends_are_found_across_the_wrap_of_the_numbers():
    flows, first = Flows(), 2**32 - 50
    script = [
        (TH_SYN, first, 0, False),
        (TH_SYN, first, 0, True),
        (TH_ACK, first + 1, 0, False),
        (TH_ACK, first + 1, 100, False),
        (TH_ACK, 51, 100, False),
        (TH_ACK, first + 1, 100, True),
        (TH_FIN, 151, 0, False),
        (TH_FIN, 151, 0, True),
    ]
    found = [send(flows, UP, flags, seq, size=size).resent for flags, seq, size, _ in script]
    assert found == [resent for *_, resent in script]


def test_the_device_waits_for_a_fin_that_is_on_its_way():
    flows = opened()
    send(flows, UP, TH_FIN | TH_ACK, 101, 901)
    acknowledgement = send(flows, DOWN, TH_ACK, 901, 102, arrives=False)
    send(flows, DOWN, TH_FIN | TH_ACK, 901, 102, arrives=False)
    flows.seen_at_device(DOWN, acknowledgement)
    assert flows.are_open
    send(flows, UP, TH_ACK, 102, 902)
    assert not flows.are_open


def test_a_server_that_keeps_its_half_open_is_not_waited_for():
    flows = opened()
    send(flows, UP, TH_FIN | TH_ACK, 101, 901)
    send(flows, DOWN, TH_ACK, 901, 101)
    assert flows.are_open
    send(flows, DOWN, TH_ACK, 901, 102)
    assert not flows.are_open


@pytest.mark.parametrize("sender", Side)
def test_a_reset_closes(sender):
    flows = opened()
    send(flows, sender, TH_RST, 0)
    assert not flows.are_open


def test_a_packet_that_cannot_be_read_is_still_carried():
    assert Flows().sent(UP, b"\x41" + bytes(30)).size_bytes == 31


def test_a_stall_is_counted_once_and_shifts_no_later_call(monkeypatch):
    wall_us, seen = [0], []

    def sleep(_, timeout_s):
        wall_us[0] += max(0, round(timeout_s * 1e6))
        return []

    def stall():
        wall_us[0] += 300_000

    monkeypatch.setattr(clock, "_wall_us", lambda: wall_us[0])
    monkeypatch.setattr(clock.selectors.PollSelector, "select", sleep)
    ours = clock.WallClock(lambda: len(seen) < 3)
    ours.call_at(0, stall)
    for due_us in (5_000, 6_000, 401_000, 9_000_000):
        ours.call_at(due_us, lambda: seen.append((ours.now_us, wall_us[0])))
    ours.run()
    assert seen == [(5_000, 300_000), (6_000, 300_000), (401_000, 401_000), (9_000_000, 401_000)]
    assert ours.lags_us(0, 401_000) == ([0, 295_000, 0], 295_000)
    assert ours.lags_us(350_000, 401_000) == ([0], 0)
