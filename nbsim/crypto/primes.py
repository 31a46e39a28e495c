"""What `cryptography` does not offer: seeded RSA primes, and finite-field Diffie-Hellman."""

from functools import cache
from random import Random

import gmpy2

from nbsim.crypto.pairs import Group

# The prime's bits, the offset in its formula, and the bits of a secret exponent: RFC 7919,
# appendix A. DH-1024 is the second group of RFC 2409, with twice its 80 bits of strength.
_GROUPS = {
    "DH-1024": (1024, 129_093, 160),
    "ffdhe2048": (2048, 560_316, 225),
    "ffdhe3072": (3072, 2_625_351, 275),
    "ffdhe4096": (4096, 5_736_041, 325),
    "ffdhe6144": (6144, 15_705_020, 375),
    "ffdhe8192": (8192, 10_965_728, 400),
}
_GENERATOR = 2


def rsa_prime(size_bits: int, exponent: int, rng: Random) -> int:
    """Its two top bits are set, so that a product of two has the full length."""
    prime = gmpy2.next_prime(0b11 << size_bits - 2 | rng.getrandbits(size_bits - 3))
    return int(prime) if prime % exponent != 1 else rsa_prime(size_bits, exponent, rng)


@cache
def group_prime(name: str) -> int:
    """Both RFCs fill the middle of the prime with the digits of a constant."""
    size_bits, offset, _ = _GROUPS[name]
    with gmpy2.context(precision=size_bits):
        constant = gmpy2.const_pi() if name == "DH-1024" else gmpy2.exp(1)
        middle = int(gmpy2.floor(constant * 2 ** (size_bits - 130))) + offset
    return (1 << size_bits) - (1 << size_bits - 64) + (middle << 64) - 1


class FiniteFieldPair(Group):
    def __init__(self, name: str, rng: Random) -> None:
        self._name = name
        self._size_bits, _, exponent_bits = _GROUPS[name]
        self._secret = 1 << exponent_bits - 1 | rng.getrandbits(exponent_bits - 1)
        self.public = self.generate()

    def generate(self) -> bytes:
        return self._raised(_GENERATOR)

    def peer(self, rng: Random) -> Group:
        return FiniteFieldPair(self._name, rng)

    def decapsulate(self, reply: bytes) -> bytes:
        return self._raised(int.from_bytes(reply))

    def _raised(self, base: int) -> bytes:
        power = gmpy2.powmod(base, self._secret, group_prime(self._name))
        return int(power).to_bytes(self._size_bits // 8)
