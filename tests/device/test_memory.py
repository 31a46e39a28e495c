from nbsim.core.steps import Operation
from nbsim.device.memory import Memory, memory_needed
from nbsim.device.processor import load_processor

CLIENT = [
    Operation("generate", "ML-KEM-512"),
    Operation("decapsulate", "ML-KEM-512"),
    Operation("parse_certificate", "ML-DSA-44"),
    Operation("verify", "ML-DSA-44"),
    Operation("verify", "ML-DSA-44"),
]


def needed(operations, processor="cortex-m4"):
    return memory_needed(load_processor(processor, "devices.processor"), operations)


def test_ram_is_the_largest_operation_and_code_adds_up_once():
    stack_key_and_signature_bytes = 8912 + 1312 + 2420
    assert needed(CLIENT) == Memory(stack_key_and_signature_bytes, 15848 + 19592, (), ())


def test_falcon_verifies_in_little_ram():
    stack_key_and_signature_bytes = 2976 + 897 + 666
    assert needed([Operation("verify", "Falcon-512")]).ram_bytes == stack_key_and_signature_bytes


def test_an_algorithm_with_no_figure_is_named():
    names = ("RSA-2048",)
    assert needed([*CLIENT, Operation("verify", "RSA-2048")]) == Memory(None, None, names, names)


def test_leaving_computing_out_does_not_make_memory_free():
    assert needed(CLIENT, "none").ram_bytes is None


def test_no_operations_need_nothing():
    assert needed([]) == Memory(0, 0, (), ())
