"""From the name that a user typed to an algorithm."""

import difflib
import re
from collections.abc import Iterable
from functools import cache

from nbsim.config.models import is_path, shipped_models
from nbsim.config.yaml_text import place_of
from nbsim.core.errors import InputError, shortened
from nbsim.crypto.catalogue import catalogue, hybrid, plain, read_algorithm_file, spellings
from nbsim.crypto.material import Algorithm, Kind

__all__ = ["Algorithm", "find_algorithm", "find_key_exchange", "find_signature", "known_algorithms"]

_MOST_HINTS = 12
_KINDS: dict[Kind, str] = {
    "kem": "a KEM",
    "dh": "a Diffie-Hellman group",
    "hybrid": "a hybrid key exchange",
    "signature": "a signature scheme",
}


def find_key_exchange(name: str, key: str) -> Algorithm:
    """A KEM, a Diffie-Hellman group or a hybrid. `key` is the scenario key to blame."""
    return _find(name, key, ("kem", "dh", "hybrid"), "a key exchange")


def find_signature(name: str, key: str) -> Algorithm:
    return _find(name, key, ("signature",), "a signature scheme")


def find_algorithm(name: str, key: str) -> Algorithm:
    """An algorithm of any kind, as the key of a leaf certificate may be."""
    return _find(name, key, tuple(_KINDS), "an algorithm")


@cache
def known_algorithms() -> tuple[Algorithm, ...]:
    """The algorithms that nbsim ships sizes for."""
    files = (read_algorithm_file(name, "") for name in shipped_models("algorithms"))
    return (*catalogue(), *files)


def shipped_algorithm(name: str) -> Algorithm | None:
    # The catalogue alone is quicker to load, and usually enough.
    return _by_spelling().get(plain(name)) or _named(name, known_algorithms())


def _find(name: str, key: str, kinds: tuple[Kind, ...], wanted: str) -> Algorithm:
    if is_path(name):
        found: Algorithm | None = read_algorithm_file(name, key)
    else:
        found = shipped_algorithm(name) or _joined(name) or _in_liboqs(name)
    if found and found.kind in kinds:
        return found
    allowed = [each for each in known_algorithms() if each.kind in kinds]
    if found:
        same_curve = (each.name for each in allowed if found.oid and each.oid == found.oid)
        hint = next((f" Did you mean {each}?" for each in same_curve), "")
        problem = f"{found.name} is {_KINDS[found.kind]}, not {wanted}.{hint}"
    else:
        problem = f"{shortened(name)} is not known as {wanted}. {_hint(shortened(name), allowed)}"
    raise InputError(problem, [key], place_of(name))


def _hint(written: str, allowed: list[Algorithm]) -> str:
    """The nearest name by any spelling or, for a name such as RSA, the sizes to choose from."""
    names = {spelling: each.name for each in allowed for spelling in sorted(spellings(each))}
    typed, first_word = plain(written), re.split("[^a-z]", written.casefold())[0]
    nearest = [names[each] for each in difflib.get_close_matches(typed, names, n=1, cutoff=0.7)]
    longer = [each.name for each in allowed if plain(each.name).startswith(typed)]
    kin = [each.name for each in allowed if each.family.casefold() == first_word]
    if found := longer or nearest or kin:
        return f"Did you mean {' or '.join(found[:_MOST_HINTS])}?"
    return "`nbsim list algorithms` gives the names."


@cache
def _by_spelling() -> dict[str, Algorithm]:
    return {spelling: each for each in catalogue() for spelling in spellings(each)}


def _named(name: str, algorithms: Iterable[Algorithm]) -> Algorithm | None:
    return next((each for each in algorithms if plain(name) in spellings(each)), None)


def _joined(name: str) -> Algorithm | None:
    """Any group with any KEM, as `X25519+HQC-128` or oqs-provider's `p256_kyber512`."""
    halves = (shipped_algorithm(half) for half in name.replace("+", "_").split("_", 1))
    group, kem = (*halves, None)[:2]
    if not (group and kem and group.kind == "dh" and kem.kind == "kem"):
        return None
    named = (each for each in catalogue() if each.parts == (group, kem))
    return next(named, hybrid(f"{group.name}+{kem.name}", [group, kem]))


def _in_liboqs(name: str) -> Algorithm | None:
    """What an installed liboqs has beyond the catalogue. A typing mistake starts no build."""
    from nbsim.crypto.liboqs import installed_algorithms

    return _named(name, installed_algorithms())
