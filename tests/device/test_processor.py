import pickle

import pytest

import nbsim
from nbsim.config.models import load_model, shipped_models
from nbsim.core.errors import InputError
from nbsim.core.steps import Operation, Side
from nbsim.crypto.algorithms import known_algorithms
from nbsim.device.processor import ANY_ALGORITHM, ProcessorModel, load_processor

KEY = "devices.processor"
VERIFY_P256 = Operation("verify", "ECDSA-P256")


def own(tmp_path, text, clock_mhz=None):
    (tmp_path / "own.yaml").write_text(text)
    return load_processor(str(tmp_path / "own.yaml"), KEY, clock_mhz)


@pytest.mark.parametrize(("clock_mhz", "time_us"), [(None, 15_250), (16, 61_000)])
def test_time_is_cycles_over_the_clock(clock_mhz, time_us):
    assert load_processor("cortex-m4", KEY, clock_mhz).time_us(VERIFY_P256) == time_us


def test_no_figure_is_not_zero():
    processor = load_processor("cortex-m4", KEY)
    assert processor.time_us(Operation("verify", "RSA-8192")) is None
    assert processor.time_us(Operation("generate", "RSA-2048")) is None
    assert load_processor("none", KEY, 64).time_us(Operation("verify", "RSA-8192")) == 0


def test_borrowed_and_estimated_figures_say_so():
    processor = load_processor("cortex-m4", KEY)
    assert processor.time_us(Operation("decapsulate", "Kyber512")) == 6691
    assert "figures of ML-KEM-512" in processor.caveat("Kyber512")
    assert processor.caveat("ML-KEM-512") is None
    assert "estimates" in load_processor("raspberry-pi", KEY).caveat("X25519")


@pytest.mark.parametrize(
    ("side", "operations", "published_cycles"),
    [
        (Side.CLIENT, "parse_certificate verify encrypt", 4_558_935),
        (Side.SERVER, "decrypt", 77_260_738),
    ],
)
def test_mbedtls_operations_add_up_to_a_published_handshake(side, operations, published_cycles):
    processor = load_processor("mbedtls-2.7", KEY, clock_mhz=1)
    cycles = [processor.time_us(Operation(name, "RSA-2048")) for name in operations.split()]
    assert processor.fixed_us(side) + sum(cycles) == pytest.approx(published_cycles, rel=0.02)


@pytest.mark.parametrize("name", shipped_models("processors"))
def test_a_shipped_model_names_known_algorithms_and_pickles(name):
    model = load_model(ProcessorModel, "processors", name, KEY)
    named = {*model.cycles, *model.time_us, *model.memory_bytes, *model.borrowed, *model.estimated}
    assert named <= {ANY_ALGORITHM, *(each.name for each in known_algorithms())}
    processor = load_processor(name, KEY)
    assert pickle.loads(pickle.dumps(processor)) == processor


@pytest.mark.parametrize(
    ("protocol", "processor", "client_s", "server_s"),
    [
        ("tls1.2", "mbedtls-2.7", 12.1, 0.0242),
        ("tls1.2", "cortex-m4", 0, 0),
        ("none", "mbedtls-2.7", 0, 0),
    ],
)
def test_encrypted_records_cost_both_sides_by_the_byte(protocol, processor, client_s, server_s):
    """100,000 bytes at 242 cycles each, on a device at 2 MHz and a server at 1 GHz."""
    scenario = {
        "sizes": "recorded",
        "link": {"rate_kbps": 100_000},
        "devices": {"processor": processor, "clock_mhz": 2},
        "server": {"processor": processor},
        "handshake": {"protocol": protocol, "signature": "ECDSA-P256"},
        "sweep": {"application.request_bytes": [1, 100_001]},
    }
    few, many = nbsim.run(scenario, jobs=1).points
    for measure, added_s in {"client_cpu_s": client_s, "server_cpu_s": server_s}.items():
        assert many[measure]["mean"] - few[measure]["mean"] == pytest.approx(added_s, abs=2e-6)


def test_a_users_figures_lie_over_a_shipped_model(tmp_path):
    text = (
        "based_on: cortex-m4\n"
        "time_us: {ecdsa_secp256r1_sha256: {verify: 2e6}, kyber512: {generate: 0.01}}\n"
    )
    processor = own(tmp_path, text, clock_mhz=32)
    assert processor.time_us(VERIFY_P256) == 4_000_000
    assert processor.time_us(Operation("sign", "ECDSA-P256")) == 11_719
    assert processor.time_us(Operation("generate", "Kyber512")) == 1
    assert processor.caveat("Kyber512") is None


@pytest.mark.parametrize(
    ("text", "clock_mhz", "problem"),
    [
        ("cycles: {X25519: {derive: 5}}", None, "needs clock_mhz"),
        ("record_cycles_per_byte: 100", None, "needs clock_mhz"),
        ("time_us: {X25519: {derive: 0}}", None, "time_us.X25519.derive"),
        ("time_us: {X25519: {keygen: 5}}", None, "generate"),
        ("borrowed: {X448: X25519}", None, "X25519, which has no figures"),
        ("time_us: {X25519: {derive: 5}}", 64, "devices.clock_mhz"),
    ],
)
def test_a_wrong_model_gets_a_message(tmp_path, text, clock_mhz, problem):
    with pytest.raises(InputError) as raised:
        own(tmp_path, text, clock_mhz)
    assert problem in str(raised.value)
