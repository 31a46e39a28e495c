"""How X.509 names an algorithm, in both directions."""

from dataclasses import replace

from nbsim.crypto import der
from nbsim.crypto.algorithms import catalogue, known_algorithms, rsa
from nbsim.crypto.material import Algorithm

_EC_KEY = "1.2.840.10045.2.1"  # RFC 5480
_ECDSA_ARC = "1.2.840.10045.4."  # RFC 5758; ends with the hash
_RSA_ARC = "1.2.840.113549.1.1."  # RFC 8017; ends with the padding and the hash
# From the arc for examples, and as long as the identifiers that NIST assigns.
_STAND_IN = "2.999.1.1.1.1.1.1.1"


def key_identifier(algorithm: Algorithm) -> bytes:
    if algorithm.family in ("ECDSA", "ECDH"):
        return der.sequence(der.oid(_EC_KEY), der.oid(algorithm.oid))
    if algorithm.family == "RSA":
        return der.sequence(der.oid(algorithm.oid), der.NULL)
    return der.sequence(der.oid(algorithm.oid or _STAND_IN))


def signature_identifier(algorithm: Algorithm) -> bytes:
    """RSA and ECDSA sign with SHA-256. Another hash would give the same sizes."""
    if algorithm.family == "ECDSA":
        return der.sequence(der.oid(_ECDSA_ARC + "3.2"))
    if algorithm.family == "RSA":
        return der.sequence(der.oid(_RSA_ARC + "11"), der.NULL)
    return key_identifier(algorithm)


def identify_key(identifier: bytes, public_key: bytes) -> Algorithm:
    oid, *parameters = der.members(identifier)
    dotted = der.read_oid(oid)
    if dotted.startswith(_RSA_ARC):
        modulus, _ = der.members(public_key)
        return rsa(int.from_bytes(der.content(modulus)).bit_length())
    return _by_oid(der.read_oid(parameters[0]) if dotted == _EC_KEY else dotted)


def identify_signer(identifier: bytes, signature: bytes) -> Algorithm:
    """The key of an issuer whose certificate is not at hand. Its size shows in the signature."""
    dotted = der.read_oid(der.members(identifier)[0])
    if dotted.startswith(_RSA_ARC):
        return rsa(8 * len(signature))
    if dotted.startswith(_ECDSA_ARC):
        nist_curves = (each for each in catalogue() if each.name.startswith("ECDSA-P"))
        return min(nist_curves, key=lambda curve: abs(curve.output_bytes - len(signature)))
    found = _by_oid(dotted)
    return found if found.output_bytes else replace(found, output_bytes=len(signature))


def _by_oid(dotted: str) -> Algorithm:
    """An elliptic-curve key could sign or agree on a secret. It is taken to sign."""
    found = [each for each in known_algorithms() if each.oid == dotted]
    unknown = Algorithm(f"OID {dotted}", "signature", "unknown", oid=dotted)
    return max(found, key=lambda each: each.kind == "signature", default=unknown)
