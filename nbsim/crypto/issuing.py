"""A chain of X.509 certificates (RFC 5280) around given keys."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from nbsim.core.steps import SizesSource
from nbsim.crypto import der
from nbsim.crypto.forms import CertificateForm, Extension, LevelForm
from nbsim.crypto.identifiers import key_identifier, signature_identifier
from nbsim.crypto.material import Algorithm, Certificate, Chain

EXTENSION_OIDS: dict[Extension, str] = {
    "subject_key_id": "2.5.29.14",
    "key_usage": "2.5.29.15",
    "subject_alt_name": "2.5.29.17",
    "basic_constraints": "2.5.29.19",
    "authority_key_id": "2.5.29.35",
    "extended_key_usage": "2.5.29.37",
}
_CRITICAL = ("basic_constraints", "key_usage")
_PURPOSE_OIDS = {"server": "1.3.6.1.5.5.7.3.1", "client": "1.3.6.1.5.5.7.3.2"}
_ORGANIZATION_OID, _COMMON_NAME_OID = "2.5.4.10", "2.5.4.3"
# Fixed, so that the bytes repeat; 2049 is the last year of the short time format.
_VALIDITY = ("250101000000Z", "491231235959Z")
# The first byte of the key usage, and how many of its bits are unused.
_SIGNS_CERTIFICATES = (b"\x06", 1)
_LEAF_USAGE = {"signature": (b"\x80", 7), "kem": (b"\x20", 5), "dh": (b"\x08", 3)}


class Key(Protocol):
    """What a chain or a key share needs of a key pair."""

    @property
    def algorithm(self) -> Algorithm: ...

    @property
    def source(self) -> SizesSource: ...

    def public(self) -> bytes:
        """The public key, as a key share or a certificate carries it."""

    def sign(self, message: bytes) -> bytes: ...

    def reply(self) -> bytes:
        """What a peer sends to share a secret with this key: a ciphertext, or its own key."""


@dataclass(frozen=True)
class _Holder:
    key: Key
    public_key: bytes
    level: LevelForm
    name: bytes
    is_authority: bool

    @property
    def key_id(self) -> bytes:
        return hashlib.sha256(self.public_key).digest()[:20]  # RFC 7093, method 1


def issue_chain(keys: Sequence[Key], form: CertificateForm) -> Chain:
    """`keys` run from leaf to root. A lone key signs its own certificate."""
    holders = [_holder(key, form, height, len(keys)) for height, key in enumerate(keys)]
    issuers = [*holders[1:], holders[-1]]
    leaf, *authorities = (_issue(*pair, form) for pair in zip(holders, issuers, strict=True))
    signs = keys[0].algorithm.kind == "signature"
    return Chain(
        sent=(leaf, *authorities[:-1]),
        root=authorities[-1] if authorities else None,
        proof_bytes=len(keys[0].sign(b"a handshake's transcript") if signs else keys[0].reply()),
        source=joint_source(*keys),
    )


def _holder(key: Key, form: CertificateForm, height: int, levels: int) -> _Holder:
    below_root = levels - 1 - height
    level = form.leaf if height == 0 else form.intermediate if below_root else form.root
    attributes = {
        _ORGANIZATION_OID: form.organization,
        _COMMON_NAME_OID: level.name.replace("{n}", str(below_root)),
    }
    pairs = (der.sequence(der.oid(oid), der.text(text)) for oid, text in attributes.items() if text)
    name = der.sequence(*map(der.set_of, pairs))
    return _Holder(key, key.public(), level, name, is_authority=height > 0)


def _issue(subject: _Holder, issuer: _Holder, form: CertificateForm) -> Certificate:
    scheme = signature_identifier(issuer.key.algorithm)
    key_info = der.sequence(key_identifier(subject.key.algorithm), der.bits(subject.public_key))
    serial = b"\x40" + filler((subject.key_id + issuer.key_id).hex(), 19)
    fields = [
        der.integer(int.from_bytes(serial)),
        scheme,
        issuer.name,
        der.sequence(*map(der.utc_time, _VALIDITY)),
        subject.name,
        key_info,
    ]
    if subject.level.version == 3:
        fields.insert(0, der.explicit(0, der.integer(2)))
        if extensions := _extensions(subject, issuer, form):
            fields.append(der.explicit(3, der.sequence(*extensions)))
    body = der.sequence(*fields)
    return Certificate(
        der=der.sequence(body, scheme, der.bits(issuer.key.sign(body))),
        key=subject.key.algorithm,
        signer=issuer.key.algorithm,
        spki_bytes=len(key_info),
        subject_bytes=len(subject.name),
        issuer_bytes=len(issuer.name),
    )


def _extensions(subject: _Holder, issuer: _Holder, form: CertificateForm) -> list[bytes]:
    leaf_usage = _LEAF_USAGE.get(subject.key.algorithm.kind, _LEAF_USAGE["kem"])
    values: dict[Extension, bytes] = {
        "subject_key_id": der.octets(subject.key_id),
        "authority_key_id": der.sequence(der.implicit(0, issuer.key_id)),
        "basic_constraints": der.sequence(der.TRUE) if subject.is_authority else der.sequence(),
        "key_usage": der.bits(*(_SIGNS_CERTIFICATES if subject.is_authority else leaf_usage)),
        "extended_key_usage": der.sequence(der.oid(_PURPOSE_OIDS[form.purpose])),
        "subject_alt_name": der.sequence(der.implicit(2, subject.level.name.encode())),
    }
    return [_extension(name, values[name]) for name in values if name in subject.level.extensions]


def _extension(name: Extension, value: bytes) -> bytes:
    critical = [der.TRUE] if name in _CRITICAL else []
    return der.sequence(der.oid(EXTENSION_OIDS[name]), *critical, der.octets(value))


def joint_source(*keys: Key) -> SizesSource:
    return "live" if all(key.source == "live" for key in keys) else "recorded"


def filler(label: str, size_bytes: int) -> bytes:
    return hashlib.shake_256(label.encode()).digest(size_bytes)
