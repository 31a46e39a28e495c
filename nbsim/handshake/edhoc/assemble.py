"""A whole EDHOC handshake, the OSCORE that follows it, and what a user should know about them."""

from collections.abc import Iterator

from nbsim.core.steps import Exchange, Side
from nbsim.crypto.keys import KeySource
from nbsim.handshake.credentials import Measure, overall_source
from nbsim.handshake.edhoc.messages import Messages
from nbsim.handshake.edhoc.profile import Profile, settle
from nbsim.handshake.handshake import Handshake, OverCoap, Security, assess
from nbsim.handshake.records import Framing
from nbsim.handshake.settings import HandshakeSettings
from nbsim.handshake.tls.stack import load_stacks

# RFC 8613: the OSCORE option's header, a payload marker, and the real code in the ciphertext.
_OSCORE_BYTES = 3
# A request's option also has flags and a sequence number. Assumption: that is below 256.
_OSCORE_REQUEST_BYTES = _OSCORE_BYTES + 2
_DRAFTS = {"psk": "a pre-shared key", "kem": "authentication by KEM"}


def check_edhoc(settings: HandshakeSettings, measure: Measure) -> str:
    settle(settings, measure)
    return "coap"


def build_edhoc(settings: HandshakeSettings, keys: KeySource, datagram_bytes: int) -> Handshake:
    profile = settle(settings, keys.measured_chain)
    client, server = load_stacks(settings, "tls1.3")
    forms = {Side.SERVER: server.certificates, Side.CLIENT: client.client_certificates}
    chains = {side: each.chain(keys, forms[side]) for side, each in profile.credentials.items()}
    messages = Messages(profile, keys.shares(profile.key_exchange), chains)
    steps, c_r_bytes = messages.steps(), messages.connection_id_bytes(Side.SERVER)
    sent_chains = chains if profile.edhoc.credential == "value" else {}
    kid_bytes = max(1, c_r_bytes - 1)  # C_R without its CBOR head
    tag_bytes = profile.suite.oscore_tag_bytes
    sources = [messages.shares.source, *(chain.source for chain in chains.values())]
    estimates = [*_estimates(profile)]
    return Handshake(
        protocol="edhoc",
        exchange=Exchange("udp", steps, len(steps)),
        sizes_source=overall_source(sources),
        security=_security(profile),
        is_estimate=bool(estimates),
        notes=tuple(_notes(profile, estimates)),
        chain=sent_chains.get(Side.SERVER),
        client_chain=sent_chains.get(Side.CLIENT),
        framing=Framing(_OSCORE_REQUEST_BYTES + kid_bytes + tag_bytes, encrypted=True),
        server_framing=Framing(_OSCORE_BYTES + tag_bytes, encrypted=True),
        unused_keys=settings.given_besides([*_used_keys(profile)]),
        survives_rebinding=True,
        over_coap=OverCoap("/.well-known/edhoc", c_r_bytes, profile.edhoc.combined_request),
    )


def _security(profile: Profile) -> Security:
    """A key ID names a key that is trusted as it is, whoever may have certified it."""
    levels = 1 if profile.edhoc.credential == "key_id" else None
    keys = [key for each in profile.credentials.values() for key in each.algorithms[:levels]]
    if profile.method in ("static_dh", "kem"):
        keys.append(profile.key_exchange)
    return assess(True, [profile.key_exchange], keys)


def _estimates(profile: Profile) -> Iterator[str]:
    if draft := _DRAFTS.get(profile.method):
        yield f"EDHOC with {draft}, which is a draft"
    signers = {each.leaf.name for each in profile.credentials.values()}
    is_mixed = profile.method == "signature" and len(signers) > 1
    if profile.suite.number is None or is_mixed:
        yield "EDHOC with algorithms that no registered suite has"


def _notes(profile: Profile, estimates: list[str]) -> Iterator[str]:
    if estimates:
        yield f"What is estimated: {'; '.join(estimates)}."
    if profile.method == "psk" or profile.edhoc.credential != "value":
        yield "With this EDHOC, each end must hold the other's key beforehand. That is not counted."
    yield "EDHOC's flights are given bare. A run adds CoAP's headers, and its blocks' round trips."


def _used_keys(profile: Profile) -> Iterator[str]:
    yield from ("protocol", "edhoc", "key_exchange", "timer")
    yield from ("connection_id_bytes", "client_connection_id_bytes")
    yield from (each.key for each in profile.credentials.values())
    if profile.method == "psk":
        yield from ("mode", "psk_identity")
    elif profile.edhoc.credential == "value":
        yield from ("cached_certificates", *map(profile.settings.stack_key, Side))
