"""The application's steps, sized by hand from the specifications."""

import pytest

from nbsim.application.build import build_exchange
from nbsim.application.settings import ApplicationSettings
from nbsim.core.errors import InputError
from tests.handshake.support import DATAGRAM_BYTES, handshake_of, names

NONE = {"protocol": "none"}
EARLY = {"mode": "resume", "early_data_bytes": 100}


def exchange_of(handshake, datagram_bytes=DATAGRAM_BYTES, **keys):
    return build_exchange(handshake_of(**handshake), ApplicationSettings(**keys), datagram_bytes)


def after_handshake(exchange):
    steps = exchange.steps[exchange.handshake_steps :]
    return [(step.sender, step.size_bytes, step.waits_for) for step in steps]


def sizes(exchange):
    return [[message.size_bytes for message in step.messages] for step in exchange.steps]


def test_without_an_application_the_handshake_is_all():
    handshake = handshake_of()
    assert build_exchange(handshake, None, DATAGRAM_BYTES) == handshake.exchange


def test_a_tls13_client_does_not_wait_for_tickets():
    assert after_handshake(exchange_of({})) == [("client", 222, None), ("server", 62, 4)]


def test_a_tls12_client_waits_for_the_server_s_finished():
    exchange = exchange_of({"protocol": "tls1.2"})
    assert after_handshake(exchange) == [("client", 229, 3), ("server", 69, 4)]


def test_a_download_starts_when_the_server_has_accepted():
    exchange = exchange_of({}, request_bytes=0, response_bytes=20_000)
    assert after_handshake(exchange) == [("server", 20_000 + 2 * 22, 2)]


def test_a_request_over_dtls_is_cut_into_datagrams_and_timed():
    request, reply = exchange_of({"protocol": "dtls1.2"}, request_bytes=2000).steps[-2:]
    assert request.datagrams_bytes == (1172, 2000 + 2 * 37 - 1172)
    assert (request.resend.first_s, request.resend.spread, reply.resend) == (2, 0, None)


def test_a_datagram_that_expects_no_answer_is_sent_once():
    exchange = exchange_of(NONE, protocol="udp", response_bytes=0)
    assert exchange.transport == "udp"
    assert [(step.datagrams_bytes, step.resend) for step in exchange.steps] == [((200,), None)]


def test_early_data_carries_a_request_that_fits_and_gets_an_early_answer():
    exchange = exchange_of(EARLY, request_bytes=100)
    assert after_handshake(exchange) == []
    assert names(exchange)[1][-2:] == ["Finished", "Response"]


def test_the_rest_of_a_longer_request_follows_the_handshake():
    exchange = exchange_of(EARLY, request_bytes=130)
    assert after_handshake(exchange) == [("client", 30 + 22, None), ("server", 62, 4)]


@pytest.mark.parametrize(
    ("qos", "expected"),
    [
        (0, [[25], [4], [3 + 11 + 200, 2]]),
        (1, [[25], [4], [3 + 13 + 200], [4], [2]]),
        (2, [[25], [4], [3 + 13 + 200], [4], [4], [4], [2]]),
    ],
)
def test_mqtt_takes_a_round_trip_for_each_level_of_service(qos, expected):
    assert sizes(exchange_of(NONE, protocol="mqtt", qos=qos, response_bytes=0)) == expected


def test_the_broker_s_message_follows_its_acknowledgement():
    exchange = exchange_of(NONE, protocol="mqtt")
    assert names(exchange)[3:] == [["PUBACK", "PUBLISH"], ["PUBACK", "DISCONNECT"]]


@pytest.mark.parametrize(("remaining", "header"), [(127, 2), (128, 3), (16383, 3), (16384, 4)])
def test_mqtt_s_length_field_grows(remaining, header):
    exchange = exchange_of(NONE, protocol="mqtt", request_bytes=remaining - 13)
    assert sizes(exchange)[2] == [header + remaining]


def test_coap_is_a_timed_request_and_a_piggybacked_response():
    exchange = exchange_of(NONE, protocol="coap")
    assert sizes(exchange) == [[8 + 10 + 1 + 200], [8 + 1 + 40]]
    timer = exchange.steps[0].resend
    waits_s = [timer.first_s * (1 + timer.spread) * 2**n for n in range(timer.resends + 1)]
    assert (sum(waits_s), max(waits_s)) == (93, timer.longest_s)


def test_coap_sends_each_block_in_its_own_round_trip():
    exchange = exchange_of(NONE, protocol="coap", request_bytes=1500, response_bytes=1100)
    assert sizes(exchange) == [
        [8 + 10 + 3 + 1 + 1024],
        [8 + 3],
        [8 + 10 + 3 + 1 + 476],
        [8 + 3 + 2 + 1 + 1024],
        [8 + 10 + 2],
        [8 + 3 + 1 + 76],
    ]
    assert [bool(step.resend) for step in exchange.steps] == [True, False] * 3


def test_coap_halves_its_block_until_it_fits_a_datagram():
    exchange = exchange_of({"protocol": "dtls1.2"}, 548, protocol="coap", request_bytes=1000)
    requests = exchange.steps[exchange.handshake_steps :: 2]
    assert [step.messages[0].payload_bytes for step in requests] == [256, 256, 256, 232]


@pytest.mark.parametrize(
    ("handshake", "keys", "blamed"),
    [
        ({}, {"protocol": "coap"}, "application.protocol and handshake.protocol"),
        ({"protocol": "dtls1.3"}, {"protocol": "mqtt"}, "application.protocol and handshake"),
        (NONE, {"protocol": "udp", "request_bytes": 0}, "request_bytes and application.protocol"),
        (NONE, {"protocol": "coap", "request_bytes": 10**6, "block_bytes": 16}, "block_bytes"),
    ],
)
def test_what_cannot_be_names_its_keys(handshake, keys, blamed):
    with pytest.raises(InputError, match=blamed):
        exchange_of(handshake, **keys)


@pytest.mark.parametrize(
    ("login", "size"),
    [
        ({}, 25),
        ({"username_bytes": 8}, 25 + 2 + 8),
        ({"username_bytes": 8, "password_bytes": 200}, 25 + 2 + 8 + 2 + 200 + 1),
    ],
)
def test_mqtt_s_credentials_are_in_its_connect(login, size):
    assert sizes(exchange_of(NONE, protocol="mqtt", **login))[0] == [size]


def test_a_slow_server_does_not_answer_early_data_with_its_finished():
    exchange = exchange_of(EARLY, request_bytes=100, server_delay_s=2)
    assert [step.delay_us for step in exchange.steps if step.delay_us] == [2_000_000]
    assert after_handshake(exchange) == [("server", 62, exchange.accepted_step)]
