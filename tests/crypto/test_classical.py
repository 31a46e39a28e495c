from random import Random

import pytest

from nbsim.crypto.algorithms import find_signature
from nbsim.crypto.classical import classical_pair


@pytest.mark.parametrize("name", ["RSA-1024", "ECDSA-P256", "Ed25519"])
def test_verifying_rejects_another_message(name):
    pair = classical_pair(find_signature(name, "key"), Random(1))
    signature = pair.sign(b"message")
    assert pair.verify(b"message", signature)
    assert not pair.verify(b"massage", signature)
