"""The algorithms of a captured handshake, as far as its clear messages and its sizes show them."""

from contextlib import suppress
from dataclasses import dataclass, replace

from dpkt.ssl_ciphersuites import BY_CODE

from nbsim.core.steps import Operation, Side
from nbsim.crypto.algorithms import catalogue, find_signature, shipped_algorithm
from nbsim.crypto.chain_file import chain_of
from nbsim.crypto.material import Algorithm, Chain
from nbsim.handshake.capture.flights import Flight, Sorted
from nbsim.handshake.capture.hello import KEY_SHARE, PRE_SHARED_KEY, Hello, group_of, vectors
from nbsim.handshake.capture.protection import Protection
from nbsim.handshake.capture.seen import UNPARTED, Sent
from nbsim.handshake.operations import checking
from nbsim.handshake.tls.groups import curve_of
from nbsim.handshake.tls.suites import Suite

UNSEEN = Algorithm("an algorithm that the capture does not show", "signature", "unknown")
_USUAL_KEY = find_signature("ECDSA-P256", "")
_TOLD_BY_SIZE = ("ECDSA-P", "RSA", "Ed25519", "ML-DSA", "Falcon-512", "Falcon-1024", "SLH-DSA")
# An ECDSA signature's length varies a little, and a stack may pad its records to 16 bytes.
_SHORTER_BYTES, _LONGER_BYTES = 3, 17
_LATER_CIPHERS = {  # of ECDHE_PSK (RFC 8442), which dpkt lacks
    0xD001: "AES_128_GCM_SHA256",
    0xD002: "AES_256_GCM_SHA384",
    0xD003: "AES_128_CCM_8_SHA256",
    0xD005: "AES_128_CCM_SHA256",
}
_LEAST_FIELDS_BYTES = 150  # Assumption: of a certificate, beside its key and signature.


@dataclass(frozen=True, slots=True)
class Proof:
    """How one side authenticates."""

    key: Algorithm
    """The leaf's."""
    signature_bytes: int
    list_bytes: int
    """The body of the Certificate message."""
    checks: tuple[Operation, ...]
    relied_on: tuple[Algorithm, ...]
    chain: Chain | None = None
    assumption: str = ""
    """For the user, where the certificates could not be read."""

    @classmethod
    def of_chain(cls, chain: Chain, list_bytes: int, signature_bytes: int) -> "Proof":
        key, signers = chain.sent[0].key, (each.signer for each in chain.sent)
        checks = tuple(checking(chain.sent))
        return cls(key, signature_bytes, list_bytes, checks, (key, *signers), chain)


@dataclass(frozen=True, slots=True)
class Observed:
    """What the two ends agreed on."""

    suite: Suite
    answer: Hello
    offers: list[Hello]
    exchange: Algorithm | None
    """The group, or the RSA key that carries the secret. None: there is only a pre-shared key."""
    shares_bytes: dict[Side, int]
    """But for those in a ClientHello."""
    is_ephemeral: bool
    proofs: dict[Side, Proof]


def observe_tls12(client: Sent, server: Sent, offers: list[Hello], answer: Hello) -> Observed:
    suite, share = _suite(answer.suite), server.bodies.get("ServerKeyExchange", b"")
    if suite.authentication == "PSK":
        share = share[2 + int.from_bytes(share[:2]) :]  # after the hint
    exchange, share_bytes = None, 0
    if share and suite.exchange == "ECDHE":
        exchange, share_bytes = group_of(share[1:3]), int.from_bytes(share[3:4])
        share = share[4 + share_bytes :]
    elif share and suite.exchange == "DHE":
        share_bytes = int.from_bytes(share[:2])
        exchange = shipped_algorithm(f"DH-{8 * share_bytes}") or replace(UNSEEN, kind="dh")
        share = share[sum(2 + len(each) for each in vectors(share, 2)[:3]) :]  # p, g and the value
    # What is left of a signed message is the scheme, a length and the signature.
    signed = {Side.SERVER: share, Side.CLIENT: client.bodies.get("CertificateVerify", b"")}
    proofs = {}
    for side, sent in ((Side.SERVER, server), (Side.CLIENT, client)):
        body, signature_bytes = sent.bodies.get("Certificate", b""), len(signed[side][4:])
        with suppress(ValueError):
            chain = chain_of(vectors(body[3:], 3))
            proofs[side] = Proof.of_chain(chain, len(body), signature_bytes)
        if body[3:] and side not in proofs:
            proofs[side] = _guessed(side, len(body), signature_bytes)
    shares_bytes = dict.fromkeys(Side, share_bytes)
    if suite.exchange in ("RSA", "ECDH") and Side.SERVER in proofs:
        key = proofs[Side.SERVER].key
        exchange = curve_of(key) or key
        shares_bytes[Side.CLIENT] = exchange.output_bytes
    is_ephemeral = suite.is_ephemeral and bool(exchange)
    return Observed(suite, answer, offers, exchange, shares_bytes, is_ephemeral, proofs)


def observe_tls13(found: Sorted, offers: list[Hello], answer: Hello, sizes: Protection) -> Observed:
    """Also names the encrypted messages in `found`, where their order and sizes tell."""
    share, has_psk = answer.extensions.get(KEY_SHARE, b""), PRE_SHARED_KEY in answer.extensions
    group = None if has_psk and not share else group_of(share[:2])
    shares_bytes = {Side.SERVER: len(share[4:])}
    proofs = {}
    if not has_psk:
        reply, last = found.flights[found.client_finished - 1 : found.client_finished + 1]
        answers = [record for record in last if record.encrypted]
        is_asked = not sizes.is_finished(answers[0])
        opening = ["EncryptedExtensions", "CertificateRequest"][: 1 + is_asked]
        proofs[Side.SERVER] = _hidden_proof(Side.SERVER, reply, opening, sizes)
        if sizes.message_bytes(answers) > _LEAST_FIELDS_BYTES:
            proofs[Side.CLIENT] = _hidden_proof(Side.CLIENT, last, [], sizes)
    return Observed(_suite(answer.suite), answer, offers, group, shares_bytes, bool(group), proofs)


def _hidden_proof(side: Side, flight: Flight, opening: list[str], sizes: Protection) -> Proof:
    """A flight ends in Certificate, CertificateVerify and Finished (RFC 8446, 4.4)."""
    places = [at for at, r in enumerate(flight) if r.encrypted and r.name != "NewSessionTicket"]
    messages = sizes.messages([flight[at] for at in places])
    middle = len(messages) - len(opening) - 2
    signature_bytes = sizes.message_bytes(messages[-2]) - 4 if middle > 0 else 0
    if not _key_that_signs(signature_bytes):
        names, signature_bytes = [UNPARTED] * len(messages), 0
        # Assumption: beside the chain, it has the least that a flight with the usual key has.
        others_bytes = 2 + 4 + _USUAL_KEY.output_bytes + sizes.hash_bytes + 3 * sizes.header_bytes
        list_bytes = max(0, sizes.message_bytes([flight[at] for at in places]) - others_bytes)
    else:
        names = [*opening, *["Certificate"] * middle, "CertificateVerify", "Finished"]
        parts = messages[len(opening) : -2]
        list_bytes = sizes.message_bytes([record for part in parts for record in part])
    each_name = (name for name, message in zip(names, messages, strict=True) for _ in message)
    for at, name in zip(places, each_name, strict=True):
        flight[at] = replace(flight[at], name=name)
    return _guessed(side, list_bytes, signature_bytes)


def _guessed(side: Side, list_bytes: int, signature_bytes: int) -> Proof:
    told = _key_that_signs(signature_bytes)
    key = told or _USUAL_KEY
    holds_two = list_bytes >= 2 * (key.public_key_bytes + key.output_bytes + _LEAST_FIELDS_BYTES)
    checks = (Operation("parse_certificate", key.name), Operation("verify", key.name))
    why = "as the size of its signature suggests" if told else "a guess, as no size gives it away"
    return Proof(
        key=key,
        signature_bytes=signature_bytes if told else key.output_bytes,
        list_bytes=list_bytes,
        checks=checks * (1 + holds_two),
        relied_on=(told or UNSEEN, UNSEEN),
        assumption=f"The capture does not show the {side}'s certificates. For computing time, "
        f"they are taken as {'two' if holds_two else 'one'} of {key.name} ({why}). "
        f"handshake.{'client_' * (side is Side.CLIENT)}chain gives the real ones.",
    )


def _key_that_signs(size_bytes: int) -> Algorithm | None:
    fitting = [
        each
        for each in catalogue()
        if each.name.startswith(_TOLD_BY_SIZE)
        and -_SHORTER_BYTES <= size_bytes - each.output_bytes <= _LONGER_BYTES
    ]
    return max(fitting, key=lambda each: each.output_bytes, default=None)


def _suite(code: int) -> Suite:
    name = str(BY_CODE[code].name) if code in BY_CODE else f"the unknown suite {code:#06x}"
    name = f"TLS_ECDHE_PSK_WITH_{_LATER_CIPHERS[code]}" if code in _LATER_CIPHERS else name
    method, is_tls12, cipher = name.removeprefix("TLS_").rpartition("_WITH_")
    parts = method.replace("PSK_DHE", "DHE_PSK").split("_")
    return Suite(name, cipher, parts[0], parts[-1]) if is_tls12 else Suite(name, cipher)
