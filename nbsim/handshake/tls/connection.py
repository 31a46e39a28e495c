"""An agreement together with its keys and certificates."""

from dataclasses import dataclass

from nbsim.core.steps import Side, SizesSource
from nbsim.crypto.keys import KeySource
from nbsim.crypto.material import Algorithm, Chain, Shares
from nbsim.handshake.credentials import overall_source
from nbsim.handshake.tls.agreement import Agreement


@dataclass(frozen=True, slots=True)
class Connection:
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


def connect(agreed: Agreement, keys: KeySource) -> Connection:
    groups = [*agreed.offer.shares, *filter(None, [agreed.group])]
    server = agreed.server if agreed.sends_certificates else None
    return Connection(
        agreed,
        {group: keys.shares(group) for group in groups},
        server.chain(keys, agreed.stack.certificates) if server else None,
        agreed.client.chain(keys, agreed.stack.client_certificates) if agreed.client else None,
    )
