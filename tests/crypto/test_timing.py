import pytest

from nbsim.core.errors import InputError
from nbsim.core.steps import Operation
from nbsim.crypto.timing import time_operations
from nbsim.device.measured_processor import processor_model_text
from nbsim.device.processor import load_processor


def test_timings_cover_each_operation_and_load_as_a_processor(liboqs, tmp_path):
    benchmark = time_operations(["X25519MLKEM768", "x25519", "RSA-1024"], 0.001, print)
    assert [f"{each.algorithm} {each.operation}" for each in benchmark.timings] == [
        *(f"X25519 {name}" for name in ("generate", "derive")),
        *(f"ML-KEM-768 {name}" for name in ("generate", "encapsulate", "decapsulate")),
        *(f"RSA-1024 {name}" for name in ("generate", "sign", "verify", "encrypt", "decrypt")),
    ]
    (tmp_path / "here.yaml").write_text(processor_model_text(benchmark))
    processor = load_processor(str(tmp_path / "here.yaml"), "key")
    for each in benchmark.timings:
        assert each.repeats >= 3 and 0 < each.mean_us <= each.max_us
        time_us = processor.time_us(Operation(each.operation, each.algorithm))
        assert time_us == pytest.approx(each.mean_us, abs=1)
    assert processor.time_us(Operation("parse_certificate", "RSA-1024")) == 50


def test_an_algorithm_known_by_its_sizes_cannot_be_timed(liboqs):
    with pytest.raises(InputError, match="does not supply LightSaber"):
        time_operations(["lightsaber"], 0.001, print)
