"""The user's own chain: read from PEM or DER, put in order and measured, and never verified."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

from nbsim.core.errors import InputError, Place
from nbsim.crypto import der
from nbsim.crypto.identifiers import identify_key, identify_signer
from nbsim.crypto.issuing import EXTENSION_OIDS
from nbsim.crypto.material import Algorithm, Certificate, Chain

MAX_FILE_BYTES = 1 << 22
MAX_CERTIFICATES = 64

_BLOCK = re.compile(
    rb"-----BEGIN (?P<label>[A-Z0-9 ]{1,40})-----(?P<body>(?:[^-]|-(?!----))*+)(?P<end>-----END )?"
    # What is left of a certificate whose BEGIN line is damaged: a part of a line, or its base64.
    rb"|(?i:BEGIN|END)\W{0,4}(?i:CERTIFICATE)[-\xe2]|MI[A-Za-z0-9+/]{62}"
)
_OTHER_LABEL = re.compile(rb"KEY|PARAMETERS|REQUEST|CRL")
_SIGNED_DATA = "1.2.840.113549.1.7.2"  # RFC 5652, 5.1
_LINE_BREAK = re.compile(rb'\s|\\[rn]|["\\]')  # also as JSON and C source write one
_LABEL = re.compile(rb"-----BEGIN ([A-Z0-9 ]{1,40})-----")
_VERSION_TAG, _EXTENSIONS_TAG, _KEY_ID_TAG = 0xA0, 0xA3, 0x80


@dataclass(frozen=True)
class Entry:
    """A certificate, with what places it in a chain."""

    certificate: Certificate
    subject: bytes
    issuer: bytes
    key_id: bytes | None
    issuer_key_id: bytes | None
    is_authority: bool


def measure_chain(path: Path, key: str) -> Chain:
    """All of the file's certificates are sent, a root too, as a server given the file would."""
    entries = _read_entries(path, key)
    leaves = _leaves(entries)
    if len(leaves) != 1:
        problem = f"holds {len(leaves)} certificates that could be the leaf; a chain has one."
        raise InputError(problem, [key], Place(path))
    sent = tuple(_with_signer(entry, entries) for entry in _from_leaf_up(leaves[0], entries))
    proof_bytes = _proof_bytes(sent[0].key, sent)
    if not proof_bytes:
        problem = (
            f"the leaf's key is of a kind that nbsim does not know ({sent[0].key.name}), "
            "so the length of its signatures is unknown."
        )
        raise InputError(problem, [key], Place(path))
    return Chain(sent, root=None, proof_bytes=proof_bytes, source="measured")


def chain_of(certificates: list[bytes]) -> Chain:
    """Those of a Certificate message, leaf first. It raises ValueError if they are not X.509."""
    try:
        entries = [_entry(each) for each in certificates[:MAX_CERTIFICATES]]
        sent = tuple(_with_signer(entry, entries) for entry in entries)
        return Chain(sent, None, _proof_bytes(sent[0].key, sent), "measured")
    except IndexError as error:
        raise ValueError("not a chain") from error


def _issued(issuer: Entry, subject: Entry) -> bool:
    if issuer is subject or issuer.subject != subject.issuer:
        return False
    if subject.is_authority and subject.subject == subject.issuer:
        return False
    return None in (issuer.key_id, subject.issuer_key_id) or issuer.key_id == subject.issuer_key_id


def _leaves(entries: list[Entry]) -> list[Entry]:
    ends = [entry for entry in entries if not any(_issued(entry, other) for other in entries)]
    return [entry for entry in ends if not entry.is_authority] or ends


def _from_leaf_up(leaf: Entry, entries: list[Entry]) -> list[Entry]:
    ordered = [leaf]
    for subject in ordered:
        ordered += [each for each in entries if each not in ordered and _issued(each, subject)]
    return ordered + [each for each in entries if each not in ordered]


def _with_signer(entry: Entry, entries: list[Entry]) -> Certificate:
    """The issuer's own certificate names its curve, which a signature only hints at."""
    certificate = entry.certificate
    issuers = [each for each in entries if _issued(each, entry)]
    if entry.subject == entry.issuer:
        issuers.append(entry)
    keys = (each.certificate.key for each in issuers)
    curve = next((key for key in keys if key.family == certificate.signer.family == "ECDSA"), None)
    return replace(certificate, signer=curve or certificate.signer)


def _proof_bytes(leaf_key: Algorithm, sent: tuple[Certificate, ...]) -> int:
    """For an unknown algorithm, a certificate that it signed shows the length."""
    signers = (each.signer for each in sent if each.signer.name == leaf_key.name)
    return leaf_key.output_bytes or next((signer.output_bytes for signer in signers), 0)


def _read_entries(path: Path, key: str) -> list[Entry]:
    """Each certificate once, in the file's order."""
    content = _content(path, key)
    # PEM is ASCII amid any other text, so dropping zero bytes is all that UTF-16 needs.
    text = content.replace(b"\0", b"")
    is_der = content.startswith(b"\x30") and content[1:2] >= b"\x80"
    found = _der_entries(content, path, key) if is_der else _pem_entries(text, path, key)
    entries = list(islice(found, MAX_CERTIFICATES + 1))
    if len(entries) > MAX_CERTIFICATES:
        problem = f"holds more than the limit of {MAX_CERTIFICATES} certificates."
        raise InputError(problem, [key], Place(path))
    if not entries:
        other = _LABEL.search(text)
        only = f", only a {other[1].decode()} block" if other else ""
        raise InputError(f"holds no certificate in PEM or DER{only}.", [key], Place(path))
    return list(dict.fromkeys(entries))


def _content(path: Path, key: str) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.", [key]) from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError("the file is larger than the limit of 4 MiB.", [key], Place(path))
    return content


def _pem_entries(text: bytes, path: Path, key: str) -> Iterator[Entry]:
    for block in _BLOCK.finditer(text):
        label = block["label"]
        if label and _OTHER_LABEL.search(label):
            continue
        place = Place(path, text.count(b"\n", 0, block.start()) + 1)
        if not label:
            problem = "this certificate is damaged: it needs the line -----BEGIN CERTIFICATE-----."
            raise InputError(problem, [key], place)
        if not block["end"]:
            raise InputError("this certificate is cut short: it has no END line.", [key], place)
        try:
            value = base64.b64decode(_LINE_BREAK.sub(b"", block["body"]), validate=True)
            # OpenSSL's trust settings follow a trusted certificate.
            yield from _entries(der.split(value)[0] if b"TRUSTED" in label else value)
        except (ValueError, IndexError):
            raise InputError("this certificate is damaged.", [key], place) from None


def _der_entries(content: bytes, path: Path, key: str) -> Iterator[Entry]:
    try:
        yield from _entries(content)
    except (ValueError, IndexError):
        problem = "is damaged, or is DER of another kind, such as a key or a PKCS #12 bundle."
        raise InputError(problem, [key], Place(path)) from None


def _entries(content: bytes) -> Iterator[Entry]:
    """Of certificates one after the other, or of a PKCS #7 bundle."""
    kind, *bundle = der.members(content)
    if kind == der.oid(_SIGNED_DATA):
        content = der.content(der.members(der.content(bundle[0]))[3])
    while content.strip():
        value, content = der.split(content)
        yield _entry(value)


@lru_cache(MAX_CERTIFICATES)  # each candidate of `advise` has the file read again
def _entry(value: bytes) -> Entry:
    body, scheme, signature = der.members(value)
    fields = [field for field in der.members(body) if field[0] != _VERSION_TAG]
    _serial, _scheme, issuer, _validity, subject, key_info, *optional = fields
    identifier, public_key = der.members(key_info)
    extensions = _extensions(optional)
    key_id = extensions.get(EXTENSION_OIDS["subject_key_id"])
    authority = der.members(extensions.get(EXTENSION_OIDS["authority_key_id"], der.sequence()))
    constraints = der.members(extensions.get(EXTENSION_OIDS["basic_constraints"], der.sequence()))
    certificate = Certificate(
        der=value,
        key=identify_key(identifier, der.content(public_key)[1:]),
        signer=identify_signer(scheme, der.content(signature)[1:]),
        spki_bytes=len(key_info),
        subject_bytes=len(subject),
        issuer_bytes=len(issuer),
    )
    return Entry(
        certificate,
        subject,
        issuer,
        key_id=der.content(key_id) if key_id else None,
        issuer_key_id=next((der.content(id_) for id_ in authority if id_[0] == _KEY_ID_TAG), None),
        is_authority=der.TRUE in constraints,
    )


def _extensions(fields: list[bytes]) -> dict[str, bytes]:
    lists = (der.content(field) for field in fields if field[0] == _EXTENSIONS_TAG)
    extensions = map(der.members, der.members(next(lists, der.sequence())))
    return {der.read_oid(parts[0]): der.content(parts[-1]) for parts in extensions}
