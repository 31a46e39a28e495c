import os
import shutil
import subprocess

import pytest

from nbsim.core.errors import InputError
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent
from nbsim.crypto.keys import KeySource
from nbsim.handshake.capture import read_capture
from nbsim.report.pcap import write_pcap
from nbsim.scenario.scenario import load_scenario
from nbsim.simulation.plan import plan_point
from nbsim.simulation.run import simulate
from tests.handshake.capture.making import CAPTURES

needs_tshark = pytest.mark.skipif(
    not shutil.which("tshark") and os.environ.get("CI") != "true", reason="needs tshark"
)

BIG = {"key_exchange": "ML-KEM-768", "signature": "ML-DSA-65"}
SMALL = {"key_exchange": "X25519", "signature": "ECDSA-P256"}
TLS12 = {"protocol": "tls1.2", **SMALL}
PSK = {"mode": "psk", "psk_identity": "meter"}
WOLFSSL = {"protocol": "dtls1.3", "stack": "wolfssl-5.9-lean", "tickets": 0}
IDS = {"connection_id_bytes": 6, "client_connection_id_bytes": 2}
LOSSY = {"link": {"loss": 0.15}}

READABLE = {
    "tls1.3": {"handshake": BIG},
    "stock client": {"handshake": {"stack": "openssl-default"}},
    "no tickets, a long reply": {
        "handshake": {"stack": "openssl-minimal"},
        "application": {"response_bytes": 500},
    },
    "mqtt over IPv6": {"application.protocol": "mqtt", "transport.ip_version": 6},
    "retry, mutual": {
        "handshake": BIG | {"hello_retry_from": "P-256", "client_signature": "Ed25519"}
    },
    "early data": {
        "handshake": {"mode": "resume", "early_data_bytes": 200},
        "application.request_bytes": 100,
    },
    "small records": {"handshake": BIG | {"max_record_bytes": 512}, "transport.mss_bytes": 16},
    "short tags": {"handshake": PSK | {"cipher_suite": "TLS_AES_128_CCM_8_SHA256"}},
    "kemtls": {"handshake": {"protocol": "kemtls", "signature": ["ML-KEM-512", "ML-DSA-44"]}},
    "tls1.2, mutual": {
        "handshake": TLS12 | {"client_signature": "ECDSA-P256"},
        "application.qos": 0,
    },
    "tls1.2, resumed": {"handshake": TLS12 | {"mode": "resume"}, "transport.device_stack": "lwip"},
    "tls1.2, psk": {"handshake": {"protocol": "tls1.2", "cipher_suite": "PSK-AES128-CBC-SHA256"}},
    "dtls1.2": {"handshake": TLS12 | {"protocol": "dtls1.2"}, "application.protocol": "coap"},
    "dtls1.2, lossy": {"handshake": TLS12 | {"protocol": "dtls1.2"}, "transport.mtu_bytes": 300}
    | LOSSY,
    "dtls1.3": {"handshake": BIG | {"protocol": "dtls1.3"}, "application.protocol": "coap"},
    "dtls1.3, minimal": {"handshake": PSK | {"protocol": "dtls1.3", "stack": "openssl-minimal"}},
    "dtls1.3, minimal, tickets": {
        "handshake": SMALL | {"protocol": "dtls1.3", "stack": "openssl-minimal", "tickets": 2}
    },
    "dtls1.3, minimal, small records": {
        "handshake": {"protocol": "dtls1.3", "stack": "openssl-minimal", "max_record_bytes": 512}
    },
    "dtls1.3, lossy": {"handshake": BIG | {"protocol": "dtls1.3"}, "transport.ip_version": 6}
    | LOSSY
    | {"seed": 6},  # sizes alone do not always tell an encrypted copy from a gap's filling
    "dtls1.3, tickets in pieces": {
        "handshake": {"protocol": "dtls1.3", "client_signature": "ML-DSA-44"},
        "transport.mtu_bytes": 576,
        "application.response_bytes": 3000,
    },
    "padded records": {
        "handshake": {"stack": "mbedtls-3.6", "cipher_suite": "TLS_AES_128_CCM_8_SHA256"}
    },
    "dtls1.3, connection id": {"handshake": WOLFSSL | IDS, "application.protocol": "coap"} | LOSSY,
    "dtls1.2, connection id": {
        "handshake": {"protocol": "dtls1.2", "stack": "mbedtls-3.6-lean"} | IDS,
        "application.protocol": "coap",
    },
    "kemtls, mutual": {"handshake": {"protocol": "kemtls", "client_signature": "ML-DSA-44"}},
    "lossy": {"handshake": BIG} | LOSSY,
    "in the cell": {"link": None, "cell.model": "lena-nb", "devices.count": 3},
    "typed": {"handshake.flights_bytes": [1143, 25113, 80, 478], "application.protocol": "tcp"},
    "captured tls1.2": {"handshake.capture": CAPTURES / "tls12-ecdhe-rsa.pcap"},
    "captured dtls1.2": {"handshake.capture": CAPTURES / "dtls12-ecdhe-ecdsa.pcap"},
    "captured tls1.3": {"handshake.capture": CAPTURES / "tls13-0rtt-mlkem768.pcapng"},
}
PLAIN = {
    "plain mqtt": {"handshake.protocol": "none", "application.protocol": "mqtt"},
    "plain coap": {"handshake.protocol": "none", "application.protocol": "coap"},
    "too short for TLS": {"handshake.flights_bytes": [3, 2, 1]},
    "never answered": {"link.loss": 1},
}


def capture(path, values):
    """Writes device 1's capture. Gives its handshake, and the events that the file should show."""
    [point] = load_scenario({"link": {}}, values).points()
    with KeySource("recorded", point.seed, lambda notice: None) as keys:
        plan = plan_point(point, keys)
    trace = simulate(plan, 0, trace=True).trace
    events = [event for event in trace if isinstance(event, PacketEvent) and event.device == 1]
    write_pcap(path, events, plan.groups[0].handshake, plan.groups[0].exchange)
    shown = {("sent", Side.CLIENT), ("arrived", Side.SERVER)}
    return plan.groups[0].handshake, [each for each in events if (each.what, each.sender) in shown]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("captures")
    return {
        name: (folder / name, *capture(folder / name, values))
        for name, values in (READABLE | PLAIN).items()
    }


def dissect(path, *fields):
    checks = [f"-o{protocol}.check_checksum:TRUE" for protocol in ("ip", "tcp", "udp")]
    command = ["tshark", "-n", "-r", path, *checks, "-Tfields", *(f"-e{field}" for field in fields)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return zip(*(line.split("\t") for line in lines), strict=True)


@pytest.mark.parametrize("name", READABLE)
def test_it_reads_back_to_the_same_flights(written, name):
    path, handshake, _ = written[name]
    steps = read_capture(path).exchange.steps
    assert tuple(step.size_bytes for step in steps) == handshake.flights_bytes


@needs_tshark
@pytest.mark.parametrize("name", READABLE | PLAIN)
def test_wireshark_shows_the_simulated_packets_and_no_fault(written, name):
    path, handshake, events = written[name]
    layer = "dtls" if handshake.exchange.transport == "udp" else "tls"
    fields = ["frame.time_epoch", "frame.len", "_ws.malformed", "_ws.expert.severity"]
    times, sizes, malformed, severities, types = dissect(path, *fields, f"{layer}.handshake.type")
    assert [round(float(time) * 1e6) for time in times] == [event.time_us for event in events]
    assert list(map(int, sizes)) == [event.packet.size_bytes for event in events]
    assert not any(malformed)
    assert str(0x800000) not in ",".join(severities), "an error, such as a wrong checksum"
    assert ({"1", "2"} <= set(",".join(types).split(","))) == (name in READABLE), "the two hellos"


def test_the_same_run_gives_the_same_file(written, tmp_path):
    capture(tmp_path / "again.pcap", READABLE["dtls1.3, lossy"])
    assert (tmp_path / "again.pcap").read_bytes() == written["dtls1.3, lossy"][0].read_bytes()


@pytest.mark.parametrize("name", ["gone/a.pcap", "folder"])
def test_a_path_that_cannot_be_written_leaves_nothing_behind(tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match="cannot write the capture"):
        capture(tmp_path / name, {})
    assert list(tmp_path.rglob("*")) == [tmp_path / "folder"]
