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
    stack: Stack
    suite: Suite
    key_exchange: Algorithm | None
    """That of this handshake or, where it resumes without one, of the first."""
    offer: Offer
    server: Credentials | None
    client: Credentials | None

    @property
    def is_tls13(self) -> bool:
        return not self.protocol.endswith("1.2")

    @property
    def over_udp(self) -> bool:
        return self.protocol.startswith("dtls")

    @property
    def offers_tls13(self) -> bool:
        return self.is_tls13 or self.stack.hello.versions > 1

    @property
    def offers_tls12(self) -> bool:
        return not self.is_tls13 or self.stack.hello.versions > 1

    @property
    def middlebox(self) -> bool:
        return self.stack.middlebox and self.offers_tls13 and not self.over_udp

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
        return self.stack.defaults.server_name if name == "auto" else name

    @property
    def psk_identity_bytes(self) -> int:
        return len((self.settings.psk_identity or self.stack.defaults.psk_identity).encode())

    @property
    def encrypt_then_mac(self) -> bool:
        chosen = self.settings.encrypt_then_mac
        return self.stack.hello.encrypt_then_mac if chosen is None else chosen

    @property
    def tickets(self) -> int:
        """How many the server sends."""
        chosen, usual = self.settings.tickets, self.stack.defaults
        if not self.is_tls13:
            return int(bool(usual.tickets and not self.resumes if chosen is None else chosen))
        if chosen is None:
            return usual.tickets if self.settings.mode == "full" else usual.resumed_tickets
        return chosen

    @property
    def offers_ticket(self) -> bool:
        """The hello has session_ticket. In version 1.2 that is how a client asks for a ticket."""
        if self.is_tls13:
            return self.stack.hello.session_ticket
        return self.tickets > 0 or self.presents_ticket

    @property
    def presents_ticket(self) -> bool:
        """In version 1.2. A client that takes no tickets has only its session id."""
        takes_tickets = self.stack.hello.session_ticket or self.tickets > 0
        by_ticket = self.settings.resume_by == "ticket" and takes_tickets
        return self.resumes and not self.is_tls13 and by_ticket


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
    server = agreed.server if agreed.sends_certificates else None
    return Peers(
        agreed,
        {group: keys.shares(group) for group in groups},
        server.chain(keys, agreed.stack.certificates) if server else None,
        agreed.client.chain(keys, agreed.stack.client_certificates) if agreed.client else None,
    )
