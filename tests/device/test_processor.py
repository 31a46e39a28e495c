import pickle
from pathlib import Path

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


PUBLIC = Path(__file__).parents[3] / "shared" / "faults" / "public"


def computing(processor="cortex-m4", limits=None, **handshake):
    scenario = {"sizes": "recorded", "devices": {"processor": processor}, "handshake": handshake}
    [point] = nbsim.run(scenario | {"limits": limits or {"deadline_s": 100}}).points
    return point


@pytest.mark.parametrize(
    ("operation", "algorithm", "measured", "factor"),
    [
        ("verify", "RSA-4096", "RSA-2048", 4),
        ("sign", "RSA-4096", "RSA-2048", 8),
        ("verify", "RSA-2560", "RSA-2048", 1.25**2),
        ("verify", "ECDSA-P384", "ECDSA-P256", (97 / 65) ** 3),
    ],
)
def test_another_key_size_is_scaled_and_marked(operation, algorithm, measured, factor):
    wanted = Operation(operation, algorithm)
    processor = load_processor("cortex-m4", KEY).fitted_to([wanted], None)
    known_us = processor.time_us(Operation(operation, measured))
    assert processor.time_us(wanted) == pytest.approx(factor * known_us, abs=1)
    assert f"scaled by key size from the figures of {measured}" in processor.caveat(algorithm)


def test_a_users_own_model_is_scaled_only_if_it_says_so(tmp_path):
    wanted = Operation("verify", "ECDSA-P384")
    processor = own(tmp_path, "time_us: {ECDSA-P256: {verify: 9}}")
    assert processor.fitted_to([wanted], None).time_us(wanted) is None


@pytest.mark.parametrize("processor", ["cortex-m4", "cortex-m4-portable", "raspberry-pi"])
def test_every_key_of_a_public_chain_gets_a_verdict(processor):
    keys = ["ECDSA-P256", "ECDSA-P384", "ECDSA-P521", "RSA-2048", "RSA-3072", "RSA-4096"]
    assert computing(processor, key_exchange="X25519", signature=keys)["passes"] is True


def test_portable_c_takes_the_seconds_of_its_benchmark():
    """Three signatures to verify at 751 ms, and an exchange of 730 ms, both at 120 MHz."""
    handshake = {"protocol": "tls1.2", "key_exchange": "P-256", "signature": "ECDSA-P256"}
    seconds = computing("cortex-m4-portable", **handshake)["client_cpu_s"]["mean"]
    assert seconds == pytest.approx((3 * 0.751 + 0.730) * 120 / 64, rel=0.01)


def test_a_composite_signature_takes_the_work_of_both_parts():
    names = ("MLDSA65-ECDSA-P256", "ML-DSA-65")
    both, one = (computing(signature=name)["client_cpu_s"]["mean"] for name in names)
    assert both - one == pytest.approx(3 * 0.01525)


@pytest.mark.parametrize(
    "handshake",
    [
        {"signature": "HashML-DSA-44"},
        {"signature": "FN-DSA-512"},
        {"signature": "MLDSA44-RSA2048-PSS"},
        {"protocol": "kemtls", "signature": ["MLKEM768-RSA2048", "ML-DSA-65"]},
        {"chain": str(PUBLIC / "prehash-mldsa44.der")},
        {"chain": str(PUBLIC / "composite-mldsa65-p256.der")},
        {"chain": str(PUBLIC / "composite-mlkem768-x25519.der"), "protocol": "kemtls"},
    ],
)
def test_composites_and_variants_are_quantum_safe_and_have_a_time(handshake):
    if "chain" in handshake and not PUBLIC.is_dir():
        pytest.skip("the public certificates are not beside the checkout")
    limits = {"deadline_s": 100, "quantum_safe": "all"}
    assert computing(limits=limits, key_exchange="ML-KEM-768", **handshake)["passes"] is True


def test_a_limit_on_ram_takes_the_small_stack_code_and_its_time():
    handshake = {"key_exchange": "ML-KEM-512", "signature": "ML-DSA-44"}
    roomy, tight, hopeless = (
        computing(limits={"ram_bytes": ram_bytes}, client_signature="ML-DSA-44", **handshake)
        for ram_bytes in (50_000, 16_000, 10_000)
    )
    assert [point["passes"] for point in (roomy, tight, hopeless)] == [True, True, False]
    more_cycles = (12_134_284 - 3_943_121) + 3 * (3_242_333 - 1_421_623)
    more_s = tight["client_cpu_s"]["mean"] - roomy["client_cpu_s"]["mean"]
    assert more_s == pytest.approx(more_cycles / 64e6, abs=1e-5)
