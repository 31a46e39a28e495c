"""A side's chain as the scenario asks for it, before any key is made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nbsim.core.steps import Side, SizesSource
from nbsim.crypto.algorithms import find_algorithm, find_signature
from nbsim.crypto.forms import CertificateForm
from nbsim.crypto.keys import KeySource
from nbsim.crypto.material import Algorithm, Chain
from nbsim.handshake.settings import HandshakeSettings, refusal

Measure = Callable[[Path, str], Chain]
"""Reads the user's chain, blaming a key if it cannot."""

_LEVELS = 3  # leaf, intermediate, root


@dataclass(frozen=True, slots=True)
class Credentials:
    algorithms: tuple[Algorithm, ...]
    """From leaf to root."""
    key: str
    """The scenario key that gave them."""
    measured: Chain | None = None

    @property
    def leaf(self) -> Algorithm:
        return self.algorithms[0]

    def with_leaf(self, leaf: Algorithm) -> "Credentials":
        """The same authorities over another key. The user's own chain stays as it is."""
        return self if self.measured else replace(self, algorithms=(leaf, *self.algorithms[1:]))

    def chain(self, keys: KeySource, form: CertificateForm) -> Chain:
        return self.measured or keys.chain(self.algorithms, form)


def asked_credentials(
    settings: HandshakeSettings, side: Side, measure: Measure
) -> Credentials | None:
    prefix = "client_" if side is Side.CLIENT else ""
    names_key, path_key = f"{prefix}signature", f"{prefix}chain"
    names, path = getattr(settings, names_key), getattr(settings, path_key)
    named = named_credentials(names, names_key) if names else None
    if path is None:
        return named
    chain = measure(path, f"handshake.{path_key}")
    leaf = chain.sent[0].key
    if named and named.leaf.name != leaf.name:
        problem = f"the key in {path.name} is {leaf.name}, not {named.leaf.name}. Give only one."
        raise refusal(problem, names_key, path_key)
    return Credentials((leaf, *(each.signer for each in chain.sent)), path_key, chain)


def named_credentials(names: Sequence[str], key: str = "signature") -> Credentials:
    """One name stands for every level. In a list, the leaf's key need not be able to sign."""
    blamed = f"handshake.{key}"
    if len(names) == 1:
        return Credentials((find_signature(names[0], blamed),) * _LEVELS, key)
    authorities = (find_signature(name, blamed) for name in names[1:])
    return Credentials((find_algorithm(names[0], blamed), *authorities), key)


def require_signing(credentials: Credentials | None) -> None:
    if credentials and credentials.leaf.kind != "signature":
        problem = f"the leaf's key must sign, which {credentials.leaf.name} cannot."
        raise refusal(f"{problem} Such a key needs protocol kemtls.", credentials.key, "protocol")


def overall_source(sources: Iterable[SizesSource]) -> SizesSource:
    """Live only if all is live. With no key at all, the sizes are the specification's."""
    found = set(sources)
    if "measured" in found:
        return "measured"
    return "live" if found == {"live"} else "recorded"
