"""Handshake files."""

import pytest

from nbsim.core.errors import InputError
from nbsim.handshake.described.expressions import evaluate, parse
from tests.handshake.support import handshake_of, message, work
from tests.simulation.runs import checked_run

EDHOC = """
transport: udp
key_exchange: X25519
signature: Ed25519
forward_secrecy: true
fragment_bytes: 10
flights:
  - {sender: client, before_sending: [generate], messages: {message_1: 5 + client_share}}
  - sender: server
    before_sending: [encapsulate, sign]
    messages: {message_2: 6 + server_share + signature}
    on_arrival: [decapsulate, verify]
"""


def described(tmp_path, text, **keys):
    path = tmp_path / "mine.yaml"
    path.write_text(text)
    return handshake_of(protocol=str(path), **keys)


def test_a_last_flight_of_the_client_s_is_asked_for_again_by_the_server(tmp_path):
    handshake = described(tmp_path, EDHOC + "  - {sender: client, messages: {message_3: 19}}")
    assert [bool(step.resend) for step in handshake.exchange.steps] == [True, True, False]
    record = checked_run(
        handshake={"protocol": str(tmp_path / "mine.yaml")},
        link={"loss": 0.1},
        devices={"count": 50},
    )
    assert {each.failure for each in record.connections} == {None}


def test_a_user_s_file_is_a_protocol(tmp_path):
    handshake = described(tmp_path, EDHOC)
    assert (handshake.protocol, handshake.flights_bytes) == ("mine", (37, 102))
    assert work(handshake, "client") == ["generate X25519", "derive X25519", "verify Ed25519"]
    assert [bool(step.resend) for step in handshake.exchange.steps] == [True, False]
    assert handshake.is_estimate
    assert handshake.security.quantum_safe_key_exchange is False


def test_the_scenario_s_algorithms_fill_the_fields(tmp_path):
    handshake = described(tmp_path, EDHOC, key_exchange="ML-KEM-512", signature="ML-DSA-44")
    reply = handshake.exchange.steps[1]
    assert reply.datagrams_bytes == (1172, 1172, 6 + 768 + 2420 + 2 * 10 - 2 * 1172)
    assert (reply.messages[0].key_share_bytes, reply.messages[0].signature_bytes) == (768, 2420)
    assert handshake.security.nist_level == 1


@pytest.mark.parametrize(
    ("key_exchange", "sizes_bytes"), [("X25519", (48, 192)), ("X25519MLKEM768", (1232, 1280))]
)
def test_ssh_s_key_exchange_packets(key_exchange, sizes_bytes):
    ssh = handshake_of(protocol="ssh", key_exchange=key_exchange)
    assert tuple(message(ssh, name).size_bytes for name in ("KEX_INIT", "KEX_REPLY")) == sizes_bytes


def test_ikev2_signs_on_both_sides_in_two_round_trips():
    ikev2 = handshake_of(protocol="ikev2", signature="ML-DSA-44")
    assert (ikev2.exchange.transport, len(ikev2.flights_bytes)) == ("udp", 4)
    assert "sign ML-DSA-44" in set(work(ikev2, "client")) & set(work(ikev2, "server"))


@pytest.mark.parametrize(
    ("protocol", "client", "server"),
    [
        ("bare-kem", "encapsulate", "generate decapsulate"),
        ("bare-dh", "generate derive", "generate derive"),
        ("bare-rsa", "encrypt", "generate decrypt"),
        ("bare-signed", "sign", "verify"),
    ],
)
def test_who_computes_what_in_the_bare_exchanges(protocol, client, server):
    handshake = handshake_of(protocol=protocol)
    for side, verbs in (("client", client), ("server", server)):
        assert [each.split()[0] for each in work(handshake, side)] == verbs.split()


def test_the_signature_of_a_signed_reading_is_the_scenario_s():
    handshake = handshake_of(protocol="bare-signed", signature="Ed25519")
    assert handshake.flights_bytes == (32 + 32 + 64, 8)
    assert handshake.notes == ()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("010", 10),
        ("2 + 3 * signature", 17),
        ("(2+3)*4 - 1 - 1", 18),
        ("pad(signature + 4, 8)", 16),
    ],
)
def test_expressions(text, value):
    assert evaluate(parse(text), {"signature": 5}) == value


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("5 + client_share", "len(client_share)", "line 8.*len is no number and no field"),
        ("5 + client_share", "5 + client_shar", "Did you mean client_share"),
        ("5 + client_share", "2 ** 8", "no number"),
        ("5 + client_share", "5 +", "missing at the end"),
        ("5 + client_share", "5 5", "expected"),
        ("5 + client_share", "(" * 90 + "5" + ")" * 90, "brackets"),
        ("5 + client_share", "5 - client_share", "-27 bytes"),
        ("5 + client_share", "99999 * 99999", "limit"),
        ("[generate]", "[generte]", "Did you mean generate"),
        ("sender: client", "sender: server", "client sends the first"),
        ("sender: server", "sender: client", "alternate"),
        ("key_exchange: X25519", "", "names none"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, old, new, words):
    with pytest.raises(InputError, match=words):
        described(tmp_path, EDHOC.replace(old, new))
