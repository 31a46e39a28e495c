"""EDHOC and OSCORE in CoAP, against the examples of RFC 9668 and RFC 8613."""

import pytest

import nbsim
from nbsim.application.build import build_exchange
from nbsim.core.errors import InputError
from tests.application.test_build import exchange_of
from tests.handshake.support import DATAGRAM_BYTES, handshake_of
from tests.simulation.runs import checked_run

STATIC = {"protocol": "edhoc", "edhoc": {"authentication": "static_dh"}}
APART = {"protocol": "edhoc", "edhoc": {"authentication": "static_dh", "combined_request": False}}
PQ = {"protocol": "edhoc", "key_exchange": "ML-KEM-512"}
GET = {"topic": "tv1", "request_bytes": 0, "response_bytes": 10}
HEADER, PATH = 8 + 1, 18  # with a token and the payload marker; /.well-known/edhoc


def datagrams(exchange):
    return [size for step in exchange.steps for size in step.datagrams_bytes]


def test_the_combined_request_of_rfc_9668_has_46_bytes():
    exchange = exchange_of(STATIC, **GET)
    assert datagrams(exchange) == [HEADER + PATH + 1 + 37, HEADER + 45, 46, HEADER + 10 + 11]
    assert (exchange.handshake_steps, exchange.ready_step, exchange.accepted_step) == (3, 2, 2)


def test_apart_the_first_request_waits_for_an_empty_response():
    exchange = exchange_of(APART, **GET)
    assert datagrams(exchange)[2:5] == [HEADER + PATH + 1 + 19, 8, 8 + 4 + 14]
    assert (exchange.handshake_steps, exchange.ready_step, exchange.accepted_step) == (3, 3, 2)
    assert [step.waits_for for step in exchange.steps] == [None, 0, 1, 2, 3, 4]
    assert [bool(step.resend) for step in exchange.steps] == [True, False] * 3


def test_large_messages_go_in_blocks_with_their_work_at_the_ends():
    handshake = handshake_of(**PQ)
    steps = build_exchange(handshake, None, DATAGRAM_BYTES).steps
    names = "1 2 Next 2 Next 2 Next 2 3 Continue 3 Continue 3 Response"
    assert [s.messages[0].name.removeprefix("message_").split()[0] for s in steps] == names.split()
    assert [index for index, step in enumerate(steps) if step.before_sending] == [0, 1, 8]
    assert [index for index, step in enumerate(steps) if step.on_arrival] == [7, 12]
    assert sum(step.messages[0].signature_bytes for step in steps) == 2 * 2420
    assert sum(step.messages[0].key_share_bytes for step in steps) == 800 + 768


def test_oscore_protects_nothing_but_coap():
    with pytest.raises(InputError, match="protects coap and not udp"):
        exchange_of(STATIC, protocol="udp")


@pytest.mark.parametrize("authentication", ["signature", "psk", "kem"])
@pytest.mark.parametrize("application", [{}, {"request_bytes": 2000, "block_bytes": 256}])
def test_it_finishes_on_a_lossy_link(authentication, application):
    record = checked_run(
        handshake=PQ | {"edhoc": {"authentication": authentication}},
        application=application and application | {"resends": 10},
        link={"loss": 0.05},
        devices={"count": 20},
    )
    assert {each.failure for each in record.connections} == {None}
    assert sum(each.uplink_retransmissions for each in record.connections) > 0


def test_sizes_gives_whole_messages_and_counts_their_blocks():
    (point,) = nbsim.sizes({"sizes": "recorded", "handshake": PQ})
    flights = [(f["messages"][0]["name"], f["size_bytes"], f["packets"]) for f in point["flights"]]
    assert flights == [("message_1", 806, 1), ("message_2", 3196, 4), ("message_3", 2443, 3)]
