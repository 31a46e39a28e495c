"""EDHOC's messages, byte by byte (RFC 9528, 5). The device is the Initiator."""

from dataclasses import dataclass, replace

from nbsim.core.steps import Message, Operation, Record, Side, Step
from nbsim.crypto.algorithms import shipped_algorithm
from nbsim.crypto.material import Chain, Shares
from nbsim.handshake import operations
from nbsim.handshake.edhoc.profile import Profile

_X5T_BYTES = 14  # {34: [-15, the first 8 bytes of the SHA-256]}
_X5CHAIN_BYTES = 3  # {33: ...}
_PSK_ID_BYTES = 2  # as in the test vector of draft-ietf-lake-edhoc-psk


def cbor_head(value: int) -> int:
    """The bytes of a number, or of the length before a string or an array (RFC 8949, 3)."""
    return 1 if value < 24 else 2 if value < 1 << 8 else 3 if value < 1 << 16 else 5


def bstr(size_bytes: int) -> int:
    return cbor_head(size_bytes) + size_bytes


@dataclass(frozen=True, slots=True)
class Part:
    """Some fields of a message, and the work that they make for its sender and its receiver."""

    size_bytes: int = 0
    key_share_bytes: int = 0
    certificate_bytes: int = 0
    signature_bytes: int = 0
    before_sending: tuple[Operation, ...] = ()
    on_arrival: tuple[Operation, ...] = ()

    def __add__(self, other: "Part") -> "Part":
        return Part(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))

    def in_bstr(self) -> "Part":
        return replace(self, size_bytes=bstr(self.size_bytes))


@dataclass(frozen=True, slots=True)
class Messages:
    profile: Profile
    shares: Shares
    chains: dict[Side, Chain]

    def steps(self) -> tuple[Step, ...]:
        parts = [self._message_1(), *self._later_messages()]
        return tuple(self._step(index, part) for index, part in enumerate(parts))

    def connection_id_bytes(self, chooser: Side) -> int:
        """C_I or C_R, as encoded."""
        settings = self.profile.settings
        if chooser is Side.CLIENT:
            return settings.client_connection_id_bytes or 1
        return settings.connection_id_bytes or 1

    def _message_1(self) -> Part:
        """METHOD, SUITES_I, G_X, C_I. Suites that the server lacks come before the selected one."""
        count = self.profile.edhoc.offered_suites
        suites_bytes = cbor_head(self.profile.suite.number or 0) + (count if count > 1 else 0)
        key_bytes = self._compact(self.shares.client_bytes)
        size_bytes = 1 + suites_bytes + bstr(key_bytes) + self.connection_id_bytes(Side.CLIENT)
        generating = operations.generating(self.profile.key_exchange)
        return Part(size_bytes, key_bytes, before_sending=tuple(generating))

    def _later_messages(self) -> list[Part]:
        """Message 2 is hidden by a keystream, and the others are encrypted with a tag."""
        profile, tag = self.profile, Part(self.profile.suite.tag_bytes)
        g_y_and_c_r = self._key_share() + Part(self.connection_id_bytes(Side.SERVER))
        message_4 = [tag.in_bstr()] * profile.edhoc.sends_message_4(profile.method)
        if profile.method == "psk":  # draft-ietf-lake-edhoc-psk
            identity = profile.settings.psk_identity
            id_cred_psk = Part(bstr(len(identity.encode()) if identity else _PSK_ID_BYTES))
            return [g_y_and_c_r.in_bstr(), (id_cred_psk + tag.in_bstr()).in_bstr(), *message_4]
        id_cred_r, id_cred_i = self._id_cred(Side.SERVER), self._id_cred(Side.CLIENT)
        if profile.method == "kem":  # draft-ietf-lake-authkem-edhoc. The encoding is an assumption.
            to_static_key, mac = self._key_share().in_bstr(), (tag.in_bstr() + tag).in_bstr()
            message_3 = to_static_key + (id_cred_i + tag).in_bstr()
            return [(g_y_and_c_r + id_cred_r).in_bstr(), message_3, to_static_key + mac, mac]
        return [
            (g_y_and_c_r + id_cred_r + self._signature_or_mac(Side.SERVER)).in_bstr(),
            (id_cred_i + self._signature_or_mac(Side.CLIENT) + tag).in_bstr(),
            *message_4,
        ]

    def _key_share(self) -> Part:
        """The answer to a public key: a second public key, or a KEM's ciphertext."""
        group, size_bytes = self.profile.key_exchange, self._compact(self.shares.server_bytes)
        return Part(
            size_bytes,
            key_share_bytes=size_bytes,
            before_sending=tuple(operations.encapsulating(group)),
            on_arrival=tuple(operations.decapsulating(group)),
        )

    def _compact(self, share_bytes: int) -> int:
        """Of a point on a NIST curve, only x is sent (appendix B)."""
        return share_bytes // 2 if self.profile.key_exchange.family == "ECDH" else share_bytes

    def _id_cred(self, owner: Side) -> Part:
        """What names the owner's credential, or else holds it (3.5.3; RFC 9360, 2)."""
        edhoc = self.profile.edhoc
        if edhoc.credential != "value":
            return Part(edhoc.key_id_bytes if edhoc.credential == "key_id" else _X5T_BYTES)
        cached = self.profile.settings.cached_certificates if owner is Side.SERVER else "none"
        if cached == "all":
            return Part(_X5T_BYTES)
        sent = self.chains[owner].sent[: 1 if cached == "intermediates" else None]
        sizes_bytes = [len(each.der) for each in sent]
        array_bytes = cbor_head(len(sent)) if sent[1:] else 0
        return Part(
            _X5CHAIN_BYTES + array_bytes + sum(map(bstr, sizes_bytes)),
            certificate_bytes=sum(sizes_bytes),
            on_arrival=tuple(operations.checking(sent)),
        )

    def _signature_or_mac(self, owner: Side) -> Part:
        if self.profile.method == "static_dh":
            derive = (Operation("derive", self.profile.key_exchange.name),)
            return Part(self.profile.suite.tag_bytes, 0, 0, 0, derive, derive).in_bstr()
        name, size_bytes = self.chains[owner].sent[0].key.name, _signature_bytes(self.chains[owner])
        sign, verify = (Operation("sign", name),), (Operation("verify", name),)
        return Part(size_bytes, 0, 0, size_bytes, sign, verify).in_bstr()

    def _step(self, index: int, part: Part) -> Step:
        name, timer = f"message_{index + 1}", self.profile.settings.timer
        contents_bytes = part.key_share_bytes, part.certificate_bytes, part.signature_bytes
        return Step(
            sender=Side.SERVER if index % 2 else Side.CLIENT,
            messages=(Message(name, part.size_bytes, *contents_bytes),),
            records=(Record(name, part.size_bytes, part.size_bytes),),
            waits_for=index - 1 if index else None,
            before_sending=part.before_sending,
            on_arrival=part.on_arrival,
            resend=timer.timer() if timer and not index % 2 else None,
        )


def _signature_bytes(chain: Chain) -> int:
    """In COSE a signature has a fixed length: ECDSA's r and s go bare, and Falcon's is padded."""
    key = chain.sent[0].key
    if key.family == "ECDSA":
        return key.public_key_bytes - 1
    if key.family == "Falcon" and (padded := shipped_algorithm(key.name.replace("-", "-padded-"))):
        return padded.output_bytes
    return chain.proof_bytes
