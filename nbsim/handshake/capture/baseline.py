"""A capture as a handshake: the measured flights with their computing, or with other algorithms.

Other algorithms change only the messages that carry them, so that every habit of the two ends
stays as it was captured.
"""

from collections.abc import Iterator
from dataclasses import replace

from nbsim.core.steps import Exchange, Message, Operation, Side, Step
from nbsim.crypto.algorithms import find_key_exchange
from nbsim.crypto.keys import KeySource
from nbsim.crypto.material import Algorithm
from nbsim.handshake.capture import hello as codes
from nbsim.handshake.capture.hello import Hello
from nbsim.handshake.capture.observed import UNSEEN, Observed, Proof
from nbsim.handshake.capture.reader import CapturedHandshake, read_capture
from nbsim.handshake.capture.resizing import resized
from nbsim.handshake.capture.seen import UNPARTED
from nbsim.handshake.credentials import Credentials, asked_credentials, require_signing
from nbsim.handshake.handshake import NEVER_RESUMED, Handshake, Security, assess
from nbsim.handshake.needs import Needs
from nbsim.handshake.operations import decapsulating, encapsulating, generating
from nbsim.handshake.settings import HandshakeSettings
from nbsim.handshake.tls.assemble import build_tls
from nbsim.handshake.tls.groups import is_elliptic
from nbsim.handshake.tls.stack import load_stacks

_PADDED_HELLO_BYTES = 512  # RFC 7685, 4
_RENEWED = {"padding": 21, "session_ticket": 35, "pre_shared_key": 41, "supported_versions": 43}
_RENEWED |= {"cookie": 44, "psk_key_exchange_modes": 45, "key_share": 51}
_TLS13_CIPHERS = {
    "CCM_8": "AES_128_CCM_8_SHA256",
    "CCM": "AES_128_CCM_SHA256",
    "AES_256": "AES_256_GCM_SHA384",
    "CHACHA20": "CHACHA20_POLY1305_SHA256",
    "": "AES_128_GCM_SHA256",
}


def build_captured(settings: HandshakeSettings, keys: KeySource, datagram_bytes: int) -> Handshake:
    assert settings.capture
    captured = read_capture(settings.capture, settings.connection)
    seen, name = captured.observed, settings.key_exchange
    is_asked = name and name.casefold() != "none"
    group = find_key_exchange(name, "handshake.key_exchange") if name and is_asked else None
    found = {side: asked_credentials(settings, side, keys.measured_chain) for side in seen.proofs}
    asked = {side: each for side, each in found.items() if each}
    if not captured.is_tls13 and not _keeps_suite(seen, group, asked):
        return _as_tls13(settings, captured, keys, datagram_bytes)
    proofs = {side: _proof(side, each, captured, settings, keys) for side, each in asked.items()}
    wanted = replace(seen, proofs=seen.proofs | proofs)
    if group and group != seen.exchange:
        shares = keys.shares(group)
        shares_bytes = {Side.CLIENT: shares.client_bytes, Side.SERVER: shares.server_bytes}
        wanted = replace(wanted, exchange=group, shares_bytes=shares_bytes, is_ephemeral=True)
    steps = tuple(_steps(captured, wanted, datagram_bytes))
    used = ["capture", "connection", *["key_exchange"] * bool(group)]
    used += [key for side in asked for key in (_key(side, "signature"), _key(side, "chain"))]
    if settings.timer and captured.exchange.transport == "udp":
        timer = settings.timer.timer()
        steps = tuple(replace(step, resend=step.resend and timer) for step in steps)
        used.append("timer")
    # The capture is proof that the two ends support the rest.
    signatures = {each.name: 0 for side in asked.values() for each in side.algorithms}
    is_known = captured.is_tls13 or bool(seen.suite.exchange)
    chains = {side: proof.chain for side, proof in wanted.proofs.items()}
    return Handshake(
        protocol=captured.protocol,
        exchange=replace(captured.exchange, steps=steps),
        sizes_source="measured",
        security=_security(wanted, captured.is_tls13) if is_known else Security(),
        is_estimate=wanted != seen,
        notes=(*_notes(captured, wanted), *captured.notes),
        chain=chains.get(Side.SERVER),
        client_chain=chains.get(Side.CLIENT),
        framing=captured.framings[Side.CLIENT],
        server_framing=captured.framings[Side.SERVER],
        has_operations=is_known,
        needs=Needs(groups=(group.name,) if group else (), signatures=tuple(signatures)),
        unused_keys=settings.given_besides(used),
        survives_rebinding=bool(seen.answer.connection_id_bytes),
    )


def _key(side: Side, key: str) -> str:
    return f"client_{key}" if side is Side.CLIENT else key


def _keeps_suite(seen: Observed, group: Algorithm | None, asked: dict[Side, Credentials]) -> bool:
    """In version 1.2, one curve or classical chain can stand in for another under ECDHE."""
    if group in (None, seen.exchange) and not asked:
        return True
    groups = (seen.exchange, group or seen.exchange)
    is_ecdhe = seen.is_ephemeral and all(each and is_elliptic(each) for each in groups)
    leaves = [each.leaf for each in asked.values()]
    has_same_keys = group is None and all(asked[s].leaf == seen.proofs[s].key for s in asked)
    return has_same_keys or (is_ecdhe and not any(leaf.quantum_safe for leaf in leaves))


def _proof(
    side: Side,
    asked: Credentials,
    captured: CapturedHandshake,
    settings: HandshakeSettings,
    keys: KeySource,
) -> Proof:
    require_signing(asked)
    client, server = load_stacks(settings, "tls1.3" if captured.is_tls13 else "tls1.2")
    form = client.client_certificates if side is Side.CLIENT else server.certificates
    chain = asked.chain(keys, form)
    list_bytes, entry_bytes = (4, 5) if captured.is_tls13 else (3, 3)
    list_bytes += sum(entry_bytes + len(each.der) for each in chain.sent)
    seen = captured.observed.proofs[side]
    keeps_signature = seen.key == chain.sent[0].key
    signature_bytes = seen.signature_bytes if keeps_signature else chain.proof_bytes
    return Proof.of_chain(chain, list_bytes, signature_bytes)


def _steps(captured: CapturedHandshake, wanted: Observed, datagram_bytes: int) -> Iterator[Step]:
    seen, steps = captured.observed, captured.exchange.steps
    # A hello that nothing answered is not among the steps.
    hellos = sum(message.name == "ClientHello" for step in steps for message in step.messages)
    offers, made = iter(seen.offers[-hellos:]), set[Algorithm]()
    for step in steps:
        messages, before, after = [], list[Operation](), list[Operation]()
        for message in step.messages:
            if message.name == "ClientHello":
                offer = next(offers, seen.offers[-1])
                shares_bytes = _offered_bytes(offer, captured, wanted)
                messages.append(_client_hello(message, offer, shares_bytes, seen, wanted))
                before += generating(*(each for each in shares_bytes if each not in made))
                made |= shares_bytes.keys()
                continue
            messages.append(_changed(message, step.sender, captured, wanted))
            sending, arriving = _work(message.name, step.sender, wanted, captured.is_tls13)
            before, after = before + sending, after + arriving
        step = resized(step, messages, captured, datagram_bytes)
        yield replace(step, before_sending=tuple(before), on_arrival=tuple(after))


def _offered_bytes(
    offer: Hello, captured: CapturedHandshake, wanted: Observed
) -> dict[Algorithm, int]:
    """The new share takes the place of the one that the server chose, unless it is sent already."""
    old, new, shares_bytes = captured.observed.exchange, wanted.exchange, offer.shares_bytes
    if captured.is_tls13 and new and new not in shares_bytes and old in (None, *shares_bytes):
        kept = {group: size_bytes for group, size_bytes in shares_bytes.items() if group != old}
        return kept | {new: wanted.shares_bytes[Side.CLIENT]}
    return shares_bytes


def _client_hello(
    message: Message, offer: Hello, shares: dict[Algorithm, int], seen: Observed, wanted: Observed
) -> Message:
    size_bytes = message.size_bytes + sum(4 + each for each in shares.values())
    size_bytes -= sum(4 + each for each in offer.shares_bytes.values())
    if wanted.exchange != seen.exchange:
        # A client that lists one group is set to the new one. Any other adds it to its list.
        size_bytes += 2 * (len(offer.groups) != 1 and wanted.exchange not in offer.groups)
        needed = (codes.SUPPORTED_GROUPS, codes.KEY_SHARE) if shares else ()
        size_bytes += sum(6 for code in needed if code not in offer.extensions)
    if codes.PADDING in offer.extensions and size_bytes != message.size_bytes:
        size_bytes = max(size_bytes - 4 - len(offer.extensions[codes.PADDING]), _PADDED_HELLO_BYTES)
    return replace(message, size_bytes=size_bytes, key_share_bytes=sum(shares.values()))


def _changed(
    message: Message, sender: Side, captured: CapturedHandshake, wanted: Observed
) -> Message:
    def parts_bytes(observed: Observed) -> tuple[int, int, int]:
        proof = observed.proofs.get(sender)
        has_share, has_chain, is_signed = _carries(message.name, captured.is_tls13)
        return (
            observed.shares_bytes.get(sender, 0) * has_share,
            proof.list_bytes * has_chain if proof else 0,
            proof.signature_bytes * is_signed if proof else 0,
        )

    old, new = parts_bytes(captured.observed), parts_bytes(wanted)
    extension_bytes = 8 if new[0] and not old[0] else 0  # a ServerHello's first key_share
    size_bytes = message.size_bytes + sum(new) - sum(old) + extension_bytes
    chain = wanted.proofs[sender].chain if new[1] else None
    chain_bytes = sum(len(each.der) for each in chain.sent) if chain else new[1]
    return Message(message.name, size_bytes, new[0], chain_bytes, new[2], message.payload_bytes)


def _carries(name: str, is_tls13: bool) -> tuple[bool, bool, bool]:
    """Whether the message has a key share, a chain and a signature."""
    return (
        name == "ServerHello" if is_tls13 else name.endswith("KeyExchange"),
        name in ("Certificate", UNPARTED),
        name in ("CertificateVerify", "ServerKeyExchange", UNPARTED),
    )


def _work(
    name: str, sender: Side, observed: Observed, is_tls13: bool
) -> tuple[list[Operation], list[Operation]]:
    """What a message costs its sender, and its receiver."""
    has_share, has_chain, is_signed = _carries(name, is_tls13)
    exchange, proof = observed.exchange, observed.proofs.get(sender)
    before, after = list[Operation](), list[Operation]()
    if name == "ServerKeyExchange":
        before += generating(exchange) if exchange and observed.is_ephemeral else []
    elif has_share and exchange:
        before, after = encapsulating(exchange), decapsulating(exchange)
    if proof and has_chain:
        after += proof.checks
    if proof and is_signed and proof.signature_bytes:
        before.append(Operation("sign", proof.key.name))
        after.append(Operation("verify", proof.key.name))
    return before, after


def _security(observed: Observed, is_tls13: bool) -> Security:
    """A resumed session is as strong as the handshake that began it, which is not in sight."""
    suite, exchange = observed.suite, [observed.exchange] if observed.exchange else []
    relied_on = [each for proof in observed.proofs.values() for each in proof.relied_on]
    # A suite of version 1.2 names its methods, and all but a pre-shared key are classical.
    earlier = [UNSEEN if is_tls13 else replace(UNSEEN, family="classical")]
    return assess(
        observed.is_ephemeral,
        exchange or earlier * (suite.exchange != "PSK"),
        relied_on or earlier * (suite.authentication != "PSK"),
    )


def _notes(captured: CapturedHandshake, wanted: Observed) -> Iterator[str]:
    seen = captured.observed
    shown = [each.name for each in (seen.suite, seen.exchange) if each]
    shown += [f"a {side} chain with {p.key.name}" for side, p in seen.proofs.items() if p.chain]
    yield f"The capture shows {captured.protocol}, {', '.join(shown)}."
    if not (captured.is_tls13 or seen.suite.exchange):
        yield "What each side computes under that suite is not known, and may be left out."
    yield from (each.assumption for each in wanted.proofs.values() if each.assumption)
    if wanted != seen:
        yield (
            "Other algorithms are an estimate: only the messages that carry them change. The "
            "capture cannot show whether the two ends support them, or would need a retry."
        )


def _as_tls13(
    settings: HandshakeSettings, captured: CapturedHandshake, keys: KeySource, datagram_bytes: int
) -> Handshake:
    """The captured suite has no place for the new algorithms, so the handshake is derived."""
    assert settings.capture
    seen, hello = captured.observed, captured.observed.offers[-1]
    names = [message.name for step in captured.exchange.steps for message in step.messages]
    cipher = next(new for old, new in _TLS13_CIPHERS.items() if old in seen.suite.cipher)
    mode = "full" if seen.proofs else "psk" if "PSK" in seen.suite.name else "resume"
    taken: dict[str, object] = {
        "mode": mode,
        "server_name": hello.server_name or None,
        "alpn": hello.alpn,
        "max_record_bytes": captured.framings[Side.SERVER].max_plaintext_bytes,
        "cipher_suite": f"TLS_{cipher}",
        "tickets": int("NewSessionTicket" in names or mode == "resume"),
    }
    if codes.CONNECTION_ID in seen.answer.extensions:
        taken["connection_id_bytes"] = seen.answer.connection_id_bytes
        taken["client_connection_id_bytes"] = hello.connection_id_bytes
    if seen.exchange and seen.is_ephemeral and is_elliptic(seen.exchange):
        taken["key_exchange"] = seen.exchange.name
    for side, proof in seen.proofs.items():
        if getattr(settings, _key(side, "signature")) or getattr(settings, _key(side, "chain")):
            continue
        if proof.chain:
            name = settings.capture / f"{side} of connection {settings.connection or 1}"
            taken[_key(side, "chain")] = keys.adopt_chain(name, proof.chain)
        else:
            taken[_key(side, "signature")] = (proof.key.name,)
    taken = {key: value for key, value in taken.items() if key not in settings.given()}
    protocol = captured.protocol.replace("1.2", "1.3")
    update = taken | {"protocol": protocol, "capture": None, "connection": None}
    derived = build_tls(settings.model_copy(update=update), keys, datagram_bytes)
    if not {"stack", "client_stack"} & {*settings.given()}:
        exchange = _with_captured_lists(derived.exchange, captured, datagram_bytes)
        derived, taken["lists in the ClientHello"] = replace(derived, exchange=exchange), True
    note = (
        f"The capture is {captured.protocol} with {seen.suite.name}, which has no place for these "
        f"algorithms. So this is an estimate: {protocol} with the capture's {', '.join(taken)}. "
        f"It cannot show the other habits, which are those of {settings.stack_of(Side.CLIENT)}."
    )
    notes = (note, *derived.notes)
    return replace(derived, is_estimate=True, notes=notes, resumption_obstacle=NEVER_RESUMED)


def _with_captured_lists(
    derived: Exchange, captured: CapturedHandshake, datagram_bytes: int
) -> Exchange:
    """A hello is at least the captured one, with the extensions of version 1.3."""
    shown = captured.observed.offers[0].extensions
    least_bytes = captured.exchange.steps[0].messages[0].size_bytes
    least_bytes -= sum(4 + len(shown[code]) for code in _RENEWED.values() if code in shown)

    def grown(message: Message) -> Message:
        added_bytes = sum(each.size_bytes for each in message.extensions if each.name in _RENEWED)
        is_short = message.name == "ClientHello" and message.size_bytes < least_bytes + added_bytes
        size_bytes = least_bytes + added_bytes
        return replace(message, size_bytes=size_bytes, extensions=()) if is_short else message

    steps = (
        resized(step, list(map(grown, step.messages)), captured, datagram_bytes)
        for step in derived.steps
    )
    return replace(derived, steps=tuple(steps))
