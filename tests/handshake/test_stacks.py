"""Mbed TLS, wolfSSL and Go, each handshake predicted from the stacks' names and their options."""

import pytest
import yaml

from nbsim.core.errors import InputError
from nbsim.core.steps import Side
from nbsim.handshake.tls.suites import find_suite
from tests.handshake.support import DATA, as_measured, handshake_of, message, names, predicted

EMBEDDED = yaml.safe_load((DATA / "embedded.yaml").read_text())
CROSSED = yaml.safe_load((DATA / "crossed.yaml").read_text())

# Go's ticket holds the device's root, which is not in the chain's file, so its size is inferred.
ROOT_MISSED_BYTES = {
    "mbedtls-tls13-default-mutual-p256-go": 1,  # the root's signature, by chance
    "mbedtls-tls12-default-mutual-p256-go": 1,
    "wolfssl-extended to go, tls1.3 mutual": 34,  # these roots have an authority key id
    "mbedtls to go, tls1.3 rsa mutual": 33,
}
# The real flights less nbsim's, where they are known to differ.
MISSED_BYTES = {
    # nbsim sizes what the scenario asks for, although this client lacks it.
    "wolfssl to mbedtls, tls1.3 tickets": -195,
    "mbedtls-lean to mbedtls, tls1.3 mfl": -42,
    # With no key_exchange, nbsim takes a plain PSK suite. These two take ECDHE-PSK.
    "mbedtls to mbedtls, tls1.2 psk": 86,
    # nbsim's client also lists the curve of the server's key, as RFC 8422 has it.
    "wolfssl-lean to wolfssl-extended, tls1.2 x25519": -2,
    # The same bytes, cut elsewhere.
    "wolfssl-lean to wolfssl-extended, tls1.2 mfl": 0,
    "mbedtls-lean to mbedtls, dtls1.2 mtu300 cid": 0,
}


@pytest.mark.parametrize("name", EMBEDDED | CROSSED)
def test_every_message_record_and_datagram_matches(name):
    case = (EMBEDDED | CROSSED)[name]
    handshake = predicted(case)
    got = as_measured(handshake, case)
    wanted = {key: case[key] for key in got}
    missed_bytes = (ROOT_MISSED_BYTES | MISSED_BYTES).get(name)
    if missed_bytes is None:
        assert got == wanted
    else:
        assert got != wanted
        assert sum(map(sum, case["records"])) - sum(handshake.flights_bytes) == missed_bytes
    if name in ROOT_MISSED_BYTES:
        assert got["records"][:-1] == case["records"][:-1]
    assert not handshake.is_estimate


def test_none_of_the_cases_is_missing():
    assert (len(EMBEDDED), len(CROSSED)) == (41, 176)


def test_stack_sets_both_ends_unless_one_is_named():
    both = handshake_of(stack="mbedtls-3.6", server_stack="go-1.26")
    apart = handshake_of(client_stack="mbedtls-3.6", server_stack="go-1.26")
    assert both.exchange == apart.exchange != handshake_of(stack="mbedtls-3.6").exchange
    idle = handshake_of(stack="go-1.26", client_stack="mbedtls-3.6", server_stack="wolfssl-5.9")
    assert idle.unused_keys == ("handshake.stack",)


@pytest.mark.parametrize("key", ["client_stack", "server_stack"])
def test_one_named_end_gets_algorithms_that_it_has(key):
    handshake = handshake_of(**{key: "mbedtls-3.6"})
    assert handshake.chain.sent[0].key.name == "ECDSA-P256"
    assert message(handshake, "ServerHello").key_share_bytes == 32


@pytest.mark.parametrize("key", ["client_stack", "server_stack"])
def test_an_unknown_stack_is_blamed_on_its_own_key(key):
    with pytest.raises(InputError, match="Did you mean mbedtls") as refused:
        handshake_of(**{key: "mbedtls3.6"})
    assert f"handshake.{key}" in str(refused.value)


def test_a_stack_lists_extensions_and_may_give_them_as_flags(tmp_path):
    def hello(habits):
        path = tmp_path / f"{len(habits)}.yaml"
        path.write_text(f"based_on: openssl-lean\nhello: {habits}")
        sent = message(handshake_of(stack=str(path)), "ClientHello").extensions
        return {each.name: each.size_bytes for each in sent}

    listed = hello("{extensions: {encrypt_then_mac: never, others: {status_request: 9}}}")
    assert listed == hello("{encrypt_then_mac: false}") | {"status_request": 9}
    assert "encrypt_then_mac" in hello("{}").keys() - listed.keys()


def test_dtls13_is_an_estimate_unless_both_ends_were_measured():
    keys = {"protocol": "dtls1.3", "client_stack": "wolfssl-5.9-lean"}
    assert not handshake_of(server_stack="wolfssl-5.9-extended", **keys).is_estimate
    assert handshake_of(server_stack="openssl-lean", **keys).is_estimate


def test_a_wolfssl_client_waits_for_the_ack_and_acknowledges_the_ticket():
    exchange = handshake_of(protocol="dtls1.3", stack="wolfssl-5.9-lean").exchange
    assert names(exchange)[exchange.ready_step :] == [["ACK", "NewSessionTicket"], ["ACK"]]
    assert [bool(step.resend) for step in exchange.steps[-2:]] == [True, False]


@pytest.mark.parametrize(
    ("keys", "survives"),
    [
        ({"protocol": "dtls1.2", "connection_id_bytes": 6}, True),
        ({"protocol": "dtls1.3", "connection_id_bytes": 1}, True),
        ({"protocol": "dtls1.2", "connection_id_bytes": 0}, False),
        ({"protocol": "dtls1.2", "client_connection_id_bytes": 6}, False),
        ({"protocol": "tls1.3", "connection_id_bytes": 6}, False),
    ],
)
def test_only_an_id_on_the_devices_records_survives_a_rebinding(keys, survives):
    assert handshake_of(**keys).survives_rebinding == survives


def test_a_connection_id_is_an_estimate_with_openssl_and_unused_over_tcp():
    plain, with_id = (handshake_of(protocol="dtls1.2", connection_id_bytes=n) for n in (None, 6))
    assert (plain.is_estimate, with_id.is_estimate) == (False, True)
    over_tcp = handshake_of(connection_id_bytes=6)
    assert over_tcp.unused_keys == ("handshake.connection_id_bytes",)
    assert over_tcp.exchange == handshake_of().exchange
    assert over_tcp.framing_of(Side.CLIENT) == handshake_of().framing


def test_a_datagram_that_ip_would_cut_is_told():
    keys = {"protocol": "dtls1.2", "stack": "mbedtls-3.6", "signature": "RSA-2048"}
    assert "fragments" in handshake_of(datagram_bytes=16384, **keys).notes[0]
    assert not handshake_of(datagram_bytes=1472, **keys).notes


def test_naming_the_retry_that_two_stacks_make_anyway_changes_nothing():
    stacks = {"client_stack": "wolfssl-5.9", "server_stack": "openssl-3.5-default"}
    named = handshake_of(key_exchange="P-256", hello_retry_from="SecP256r1MLKEM768", **stacks)
    assert named.exchange == handshake_of(**stacks).exchange


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("TLS1-3-AES-128-CCM-8-SHA256", "TLS_AES_128_CCM_8_SHA256"),
        ("TLS13-AES128-CCM-8-SHA256", "TLS_AES_128_CCM_8_SHA256"),
        ("TLS13-CHACHA20-POLY1305-SHA256", "TLS_CHACHA20_POLY1305_SHA256"),
        ("TLS-PSK-WITH-AES-128-CCM-8", "TLS_PSK_WITH_AES_128_CCM_8"),
        ("PSK-AES128-CCM-8", "TLS_PSK_WITH_AES_128_CCM_8"),
    ],
)
def test_a_suite_may_be_spelled_as_its_library_does(spelling, name):
    assert find_suite(spelling).name == name


@pytest.mark.parametrize(
    ("stack", "protocol", "habits"),
    [
        ("openssl-lean", "dtls1.3", (10, True, True, False)),
        ("openssl-lean", "dtls1.2", (None, False, False, True)),
        ("mbedtls-3.6", "dtls1.2", (None, False, True, False)),
        ("wolfssl-5.9", "dtls1.3", (None, False, True, False)),
    ],
)
def test_a_stack_resends_its_flights_in_its_own_way(stack, protocol, habits):
    keys = {"key_exchange": "P-256", "signature": "ECDSA-P256"}
    timer = handshake_of(stack=stack, protocol=protocol, **keys).exchange.steps[0].resend
    assert (
        timer.burst_records,
        timer.keeps_backoff,
        timer.on_repeat,
        timer.records_apart,
    ) == habits
