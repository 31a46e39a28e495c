"""Certificate messages, and the work of checking them."""

import zlib
from collections.abc import Sequence
from itertools import starmap

from nbsim.core.steps import Extension, Message, Operation, Side
from nbsim.crypto.material import Certificate, Chain
from nbsim.handshake.operations import checking
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Peers
from nbsim.handshake.tls.flights import Flight

_FINGERPRINT_BYTES = 32


def certificate(peers: Peers, side: Side) -> Flight:
    """How `side` presents its key."""
    agreed, settings = peers.agreement, peers.agreement.settings
    chain = peers.chain_of(side)
    cached = settings.cached_certificates if side is Side.SERVER else "none"
    if cached == "all":  # RFC 7924, 4.1
        return Flight([Message("Certificate", 1 + _FINGERPRINT_BYTES)])
    if settings.raw_public_key:
        key_bytes = chain.sent[0].spki_bytes
        framing_bytes = 9 if agreed.is_tls13 else 3
        return Flight([Message("Certificate", framing_bytes + key_bytes, 0, key_bytes)])
    sent = chain.sent[:1] if cached == "intermediates" else chain.sent
    der_bytes = sum(len(each.der) for each in sent)
    if settings.certificate_compression == "zlib":
        packed_bytes = len(zlib.compress(_tls13_body(sent), level=9))
        body = Message("CompressedCertificate", 8 + packed_bytes, 0, packed_bytes)  # RFC 8879, 4
    elif agreed.is_tls13:
        body = Message("Certificate", len(_tls13_body(sent)), 0, der_bytes)
    else:
        body = Message("Certificate", 3 + 3 * len(sent) + der_bytes, 0, der_bytes)
    return Flight([body], on_arrival=checking(sent))


def signed(name: str, chain: Chain, signed_bytes: int = 0, share_bytes: int = 0) -> Flight:
    """A message that ends in a signature by the leaf's key."""
    algorithm = chain.sent[0].key.name
    body = Message(name, signed_bytes + 4 + chain.proof_bytes, share_bytes, 0, chain.proof_bytes)
    return Flight([body], [Operation("sign", algorithm)], [Operation("verify", algorithm)])


def certificate_request(peers: Peers) -> Flight:
    """The server's request, if the client is to authenticate."""
    agreed, settings = peers.agreement, peers.agreement.settings
    if peers.client_chain is None:
        return Flight()
    server = agreed.server_stack.server
    may_name = server.extensions.certificate_authorities and not settings.raw_public_key
    names_root = settings.ca_names and may_name
    names_bytes = [peers.client_chain.sent[-1].issuer_bytes] if names_root else []
    if not agreed.is_tls13:
        lists_bytes = server.tls12_certificate_types + 2 * server.tls12_signature_algorithms
        size_bytes = 5 + lists_bytes + sum(2 + name_bytes for name_bytes in names_bytes)
        return Flight([Message("CertificateRequest", size_bytes)])
    asked = [extensions.code_list("signature_algorithms", server.signature_algorithms)]
    asked += starmap(Extension, server.extensions.others_in_request.items())
    if may_name:
        asked.append(extensions.certificate_authorities(names_bytes))
    if settings.certificate_compression != "none":
        asked.append(extensions.COMPRESS_CERTIFICATE)
    return Flight([extensions.ending("CertificateRequest", 1, asked)])


def _tls13_body(sent: Sequence[Certificate]) -> bytes:
    """RFC 8446, 4.4.2, with an empty context and no extensions."""
    entries = b"".join(len(each.der).to_bytes(3) + each.der + bytes(2) for each in sent)
    return bytes(1) + len(entries).to_bytes(3) + entries
