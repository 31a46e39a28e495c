"""A capture with its computing, and with other algorithms."""

import contextlib
import random

import pytest

import nbsim
from nbsim.core.errors import InputError
from nbsim.core.steps import Side
from nbsim.handshake.handshake import Security
from tests.handshake.capture.making import CAPTURES, encrypted, pcap, segments, turns_of
from tests.handshake.capture.test_reading import HELLO, REPLY
from tests.handshake.support import handshake_of

MBED13, MBED12 = "mbedtls-tls13-openssl.pcap", "mbedtls-tls12-openssl.pcap"
WOLFSSL, WITH_ID = "wolfssl-dtls13-lean-p256.pcap", "mbedtls-dtls12-lean-psk-ccm8-cid.pcap"
HYBRID = {"key_exchange": "X25519MLKEM768"}
ALL = sorted(path.name for path in CAPTURES.iterdir())


def captured(name, **keys):
    return handshake_of(datagram_bytes=1400, capture=CAPTURES / name, **keys)


def work(handshake):
    return sorted(
        f"{each.name} {each.algorithm}"
        for step in handshake.exchange.steps
        for each in (step.before_sending if step.sender is Side.CLIENT else step.on_arrival)
    )


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("tls13-mlkem512-mldsa44.pcap", {"key_exchange": "ML-KEM-512", "signature": "ML-DSA-44"}),
        ("tls12-ecdhe-rsa.pcap", {"protocol": "tls1.2", "signature": "RSA-2048"}),
        (WOLFSSL, {"protocol": "dtls1.3", "signature": "ECDSA-P256"}),
        (
            "mbedtls-tls13-mutual.pcap",
            {"key_exchange": "X25519", "signature": "ECDSA-P256", "client_signature": "ECDSA-P256"},
        ),
    ],
)
def test_the_device_computes_what_it_would_in_the_derived_handshake(name, keys):
    handshake = captured(name)
    assert work(handshake) == work(handshake_of(**{"key_exchange": "P-256"} | keys))
    assert not handshake.is_estimate


@pytest.mark.parametrize(
    ("name", "security"),
    [
        ("tls12-ecdhe-rsa.pcap", Security(True, False, False, 0)),
        (WITH_ID, Security(False, True, True, None)),
        ("tls13-default-p256.pcapng", Security(True, True, False, 0)),
        # The leaf's signature looks like ML-DSA's, but the authorities' are hidden.
        ("tls13-mlkem512-mldsa44.pcap", Security(True, True, None, None)),
    ],
)
def test_security_is_known_as_far_as_it_shows(name, security):
    assert captured(name).security == security


def test_it_says_what_it_could_not_see():
    assert "does not show the server's certificates" in " ".join(captured(MBED13).notes)
    for seen in (captured(MBED12), captured(MBED13, chain="chains/p256.pem")):
        assert "does not show" not in " ".join(seen.notes)


# The limit is for what differs besides: the suite, and the 30 bytes in which wolfSSL's server lists
# its groups unless the one in use is its first choice.
@pytest.mark.parametrize(
    ("name", "keys", "real", "most_bytes"),
    [
        (
            "tls13-long-chain-mldsa87.pcapng",
            {"key_exchange": "ML-KEM-512", "chain": "chains/mldsa44.pem"},
            "tls13-mlkem512-mldsa44.pcap",
            32,  # for two hashes of another length
        ),
        (WOLFSSL, HYBRID, "wolfssl-dtls13-lean-x25519mlkem768-p256.pcap", 30),
        (
            "wolfssl-dtls13-lean-x25519mlkem768-p256.pcap",
            {"key_exchange": "ML-KEM-512", "chain": "chains/stacks-mldsa44.pem"},
            "wolfssl-dtls13-lean-mlkem512-mldsa44.pcap",
            30,
        ),
    ],
)
def test_other_algorithms_give_the_capture_that_has_them(name, keys, real, most_bytes):
    predicted = captured(name, **keys)
    pairs = zip(predicted.flights_bytes, captured(real).flights_bytes, strict=True)
    assert max(abs(ours - theirs) for ours, theirs in pairs) <= most_bytes
    assert predicted.is_estimate and predicted.security.quantum_safe_key_exchange


def test_only_the_messages_with_a_key_share_change():
    handshake = captured(MBED13, **HYBRID)
    assert handshake.flights_bytes == (456 + 1184 + 2, 1009 + 1088, 75, 478)
    assert "decapsulate ML-KEM-768" in work(handshake)
    assert handshake.needs.groups == ("X25519MLKEM768",)


def test_a_first_hello_that_is_refused_keeps_its_share():
    handshake = captured("tls13-hrr-mlkem768.pcap", key_exchange="ML-KEM-512")
    assert handshake.flights_bytes[:4] == (169 + 2, 99, 1327 - 384 + 2, 11907 - 320)


def test_another_curve_stays_in_version_12():
    handshake = captured("tls12-ecdhe-rsa.pcap", key_exchange="P-384")
    assert (handshake.protocol, handshake.flights_bytes) == ("tls1.2", (91, 2213, 158, 242))


def test_version_12_moves_to_13_with_its_chain_and_its_long_hello():
    handshake, real = captured(MBED12, **HYBRID), captured(MBED13, **HYBRID)
    assert (handshake.protocol, handshake.is_estimate) == ("tls1.3", True)
    assert handshake.chain == captured(MBED12).chain
    assert handshake.flights_bytes[:2] == pytest.approx(real.flights_bytes[:2], rel=0.04)


def test_the_timer_is_the_scenarios():
    handshake = captured("dtls12-ecdhe-ecdsa.pcap", timer={"first_s": 9})
    timers = [step.resend and step.resend.first_s for step in handshake.exchange.steps]
    assert (timers, handshake.sizes_source) == ([9, None, 9, 9, 9, None], "measured")


@pytest.mark.parametrize(("answer", "signs"), [([1009, 101, 58], 1), ([1124], 1), ([30, 58], 0)])
def test_a_client_signs_if_its_flight_has_room_for_a_certificate(tmp_path, answer, signs):
    turns = [HELLO, REPLY, encrypted(*answer, 122), encrypted(751, 751, 58), encrypted(58)]
    (tmp_path / "mutual").write_bytes(pcap(segments(turns)))
    assert work(captured(tmp_path / "mutual")).count("sign ECDSA-P256") == signs


def test_a_resumed_session_of_version_12_stays_resumed(tmp_path):
    resumed = {"protocol": "tls1.2", "mode": "resume", "signature": "ECDSA-P256"}
    hello, reply, *_ = turns_of("tls12-ecdhe-rsa.pcap")
    finished = b"\x14\3\3\0\1\1\x16\3\3\0\x28" + bytes(40)
    (tmp_path / "resumed").write_bytes(pcap(segments([hello, reply[:68] + finished, finished])))
    assert work(captured(tmp_path / "resumed")) == work(handshake_of(**resumed)) == []
    later = captured(tmp_path / "resumed", key_exchange="ML-KEM-768")
    assert work(later) == ["decapsulate ML-KEM-768", "generate ML-KEM-768"]


def test_a_connection_id_is_kept():
    assert captured(WITH_ID).survives_rebinding and captured(WITH_ID, **HYBRID).survives_rebinding
    assert not captured(WOLFSSL).survives_rebinding


@pytest.mark.parametrize("name", ALL)
def test_every_capture_runs_as_it_is_and_with_other_algorithms(name):
    cases = {"today": {}, "then": {"handshake": HYBRID | {"signature": "ML-DSA-65"}}}
    scenario = {"sizes": "recorded", "handshake": {"capture": str(CAPTURES / name)}, "cases": cases}
    points = nbsim.run(scenario).points
    assert [point["finished"] for point in points] == [1, 1]


@pytest.mark.parametrize("name", [MBED12, MBED13, WOLFSSL, WITH_ID, "tls13-hrr-mlkem768.pcap"])
def test_random_damage_never_crashes(tmp_path, name):
    content, chance = (CAPTURES / name).read_bytes(), random.Random(1)
    for number in range(60):
        damaged = bytearray(content)
        for _ in range(3):
            damaged[chance.randrange(min(len(content), 2500))] = chance.choice((0, 1, 3, 255))
        (tmp_path / f"{number}").write_bytes(damaged)
        for keys in ({}, HYBRID | {"signature": "Ed25519"}):
            with contextlib.suppress(InputError):
                assert min(captured(tmp_path / f"{number}", **keys).flights_bytes) > 0
