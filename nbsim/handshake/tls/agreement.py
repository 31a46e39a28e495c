"""What the two ends settle on: the scenario's keys, with the stack's habits for the rest."""

from dataclasses import dataclass

from nbsim.core.steps import Side, SizesSource
from nbsim.crypto.keys import KeySource
from nbsim.crypto.material import Algorithm, Chain, Shares
from nbsim.handshake.credentials import Credentials, overall_source
from nbsim.handshake.settings import HandshakeSettings
from nbsim.handshake.tls.groups import Offer
from nbsim.handshake.tls.stack import ProtocolName, Stack
from nbsim.handshake.tls.suites import Suite


@dataclass(frozen=True, slots=True)
class Agreement:
    """All that decides a handshake but its keys."""

    settings: HandshakeSettings
    protocol: ProtocolName
    client_stack: Stack
    server_stack: Stack
    suite: Suite
    key_exchange: Algorithm | None
    """That of this handshake or, where it resumes without one, of the first."""
    offer: Offer
    server: Credentials | None
    client: Credentials | None

    def stack_of(self, side: Side) -> Stack:
        return self.client_stack if side is Side.CLIENT else self.server_stack

    @property
    def kinds(self) -> set[str]:
        """Those that a stack may have other habits for."""
        applies = {
            "resume": self.resumes,
            "resume_by_ticket": self.presents_ticket,
            "psk": self.has_psk,
            "psk_ke": self.is_tls13 and self.group is None,
            str(self.suite.authentication): True,
        }
        return {kind for kind, holds in applies.items() if holds}

    @property
    def is_tls13(self) -> bool:
        return not self.protocol.endswith("1.2")

    @property
    def over_udp(self) -> bool:
        return self.protocol.startswith("dtls")

    @property
    def offers_tls13(self) -> bool:
        return self.is_tls13 or self.client_stack.hello.versions > 1

    @property
    def offers_tls12(self) -> bool:
        return not self.is_tls13 or self.client_stack.hello.versions > 1

    def offers(self, when: str) -> bool:
        """Whether the hello meets a stack's condition for an extension, `needed` aside."""
        return {
            "always": True,
            "tls1.2": self.offers_tls12,
            "group": self.offer.group_count > 0,
            "curve": self.offer.has_curve,
            "tls1.2_curve": self.offers_tls12 and self.offer.has_curve,
        }.get(when, False)

    @property
    def has_session_id(self) -> bool:
        """In the client's hello."""
        if (chosen := self.client_stack.hello.session_id) is not None:
            return chosen
        poses = self.client_stack.middlebox and self.offers_tls13 and not self.over_udp
        return poses or (self.resumes and not self.is_tls13)

    @property
    def uses_connection_id(self) -> bool:
        settings = self.settings
        is_set = settings.connection_id_bytes is not None or settings.client_connection_id_bytes > 0
        return self.over_udp and is_set

    def connection_id_bytes(self, sender: Side) -> int:
        """On the encrypted records that this side sends."""
        if not self.over_udp:
            return 0
        if sender is Side.CLIENT:
            return self.settings.connection_id_bytes or 0
        return self.settings.client_connection_id_bytes

    @property
    def resumes(self) -> bool:
        return self.settings.mode == "resume"

    @property
    def has_psk(self) -> bool:
        return self.settings.mode == "psk" or self.suite.authentication == "PSK"

    @property
    def sends_certificates(self) -> bool:
        return self.server is not None and not self.resumes

    @property
    def uses_cached_info(self) -> bool:
        has_chain = self.settings.cached_certificates == "all"
        return has_chain and self.sends_certificates and self.protocol != "kemtls"

    @property
    def group(self) -> Algorithm | None:
        """The key exchange that takes place."""
        if self.is_tls13:
            skipped = self.settings.mode != "full" and self.settings.psk_mode == "psk_ke"
        else:
            skipped = self.resumes
        return None if skipped else self.key_exchange

    @property
    def server_name(self) -> str | None:
        name = self.settings.server_name
        return self.client_stack.defaults.server_name if name == "auto" else name

    @property
    def psk_identity_bytes(self) -> int:
        identity = self.settings.psk_identity or self.client_stack.defaults.psk_identity
        return len(identity.encode())

    @property
    def offers_encrypt_then_mac(self) -> bool:
        chosen, usual = self.settings.encrypt_then_mac, self.client_stack.hello.extensions
        return self.offers(usual.encrypt_then_mac) if chosen is None else chosen

    @property
    def encrypt_then_mac(self) -> bool:
        accepts = self.server_stack.server.extensions.encrypt_then_mac
        return self.offers_encrypt_then_mac and accepts and self.suite.is_cbc

    @property
    def extended_master_secret(self) -> bool:
        offered = self.offers(self.client_stack.hello.extensions.extended_master_secret)
        return offered and self.server_stack.server.extensions.extended_master_secret

    @property
    def offers_psk_modes(self) -> bool:
        is_needed = self.has_psk or self.asks_for_ticket or (self.resumes and self.is_tls13)
        return is_needed or self.offers(self.client_stack.hello.extensions.psk_key_exchange_modes)

    @property
    def asks_for_ticket(self) -> bool:
        chosen, usual = self.settings.tickets, self.client_stack.defaults.tickets
        return usual > 0 and not self.resumes if chosen is None else chosen > 0

    @property
    def tickets(self) -> int:
        """How many the server sends."""
        chosen, stack = self.settings.tickets, self.server_stack
        usual = stack.defaults.tickets if stack.server.tickets is None else stack.server.tickets
        if self.is_tls13:
            if stack.ticket.needs_psk_modes and not self.offers_psk_modes:
                return 0
            usual = usual if self.settings.mode == "full" else stack.defaults.resumed_tickets
            return usual if chosen is None else chosen
        if not self.offers_ticket or (self.resumes and stack.ticket.renewed == "never"):
            return 0
        if self.resumes:
            usual = stack.ticket.renewed == "always"
        return min(usual if chosen is None else chosen, 1)

    @property
    def offers_ticket(self) -> bool:
        """The hello has session_ticket. In version 1.2 that is how a client asks for a ticket."""
        if self.is_tls13:
            return self.offers(self.client_stack.hello.extensions.session_ticket)
        return self.asks_for_ticket or self.presents_ticket

    @property
    def resumes_by_ticket(self) -> bool:
        """In version 1.2. A client that takes no tickets has only its session id."""
        settings, usual = self.settings, self.client_stack.hello.extensions.session_ticket
        return settings.resume_by == "ticket" and (usual != "needed" or bool(settings.tickets))

    @property
    def presents_ticket(self) -> bool:
        return self.resumes and not self.is_tls13 and self.resumes_by_ticket


@dataclass(frozen=True, slots=True)
class Peers:
    """The two ends of an agreement, with their keys and certificates."""

    agreement: Agreement
    shares: dict[Algorithm, Shares]
    chain: Chain | None
    client_chain: Chain | None
    """Also where a session is resumed, because its ticket holds the client's certificate."""

    @property
    def sizes_source(self) -> SizesSource:
        made = [*self.shares.values(), self.chain, self.client_chain]
        return overall_source(each.source for each in made if each)

    def chain_of(self, side: Side) -> Chain:
        chain = self.chain if side is Side.SERVER else self.client_chain
        assert chain, f"the {side} does not authenticate with a chain"
        return chain


def with_keys(agreed: Agreement, keys: KeySource) -> Peers:
    groups = [*agreed.offer.shares, *filter(None, [agreed.group])]
    client, server = agreed.client, agreed.server if agreed.sends_certificates else None
    return Peers(
        agreed,
        {group: keys.shares(group) for group in groups},
        server.chain(keys, agreed.server_stack.certificates) if server else None,
        client.chain(keys, agreed.client_stack.client_certificates) if client else None,
    )
