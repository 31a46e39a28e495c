"""The algorithms that nbsim knows, and the way to one from the name that a user typed.

A table holds those that it can run, and each of the rest has a file.
"""

import csv
import difflib
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Literal, Self, cast

from pydantic import Field, model_validator

from nbsim.config.models import DATA_FOLDER, is_path, load_model, shipped_models
from nbsim.config.settings import Settings
from nbsim.config.yaml_text import place_of
from nbsim.core.errors import InputError, shortened
from nbsim.crypto.material import Algorithm, Kind

CATALOGUE_FILE = DATA_FOLDER / "models" / "algorithms" / "catalogue.csv"
FROM_FILE = "algorithm file"
"""The family of algorithms that are known by their sizes alone."""
_MAX_BYTES = 1 << 22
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
    begun = [each for each in allowed if plain(each.name).startswith(typed)]
    longer = [each.name for each in [one for one in begun if one.family != "composite"] or begun]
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
    if not (group and kem and group.kind == "dh" and kem.kind == "kem" and not kem.parts):
        return None
    named = (each for each in catalogue() if each.parts == (group, kem))
    unnamed = Algorithm(f"{group.name}+{kem.name}", "hybrid", "hybrid")
    return next(named, _made_of(unnamed, [group, kem]))


def _in_liboqs(name: str) -> Algorithm | None:
    """What an installed liboqs has beyond the catalogue. A typing mistake starts no build."""
    from nbsim.crypto.liboqs import installed_algorithms

    return _named(name, installed_algorithms())


class AlgorithmFile(Settings):
    """A KEM or a signature scheme, given by its sizes."""

    name: str = Field(min_length=1, max_length=64)
    """What results and processor models call it."""
    kind: Literal["kem", "signature"]
    nist_level: int = Field(ge=0, le=5)
    """NIST's post-quantum security category; 0 if a quantum computer breaks it."""
    public_key_bytes: int = Field(ge=1, le=_MAX_BYTES)
    ciphertext_bytes: int | None = Field(default=None, ge=1, le=_MAX_BYTES)
    """Of a KEM."""
    signature_bytes: int | None = Field(default=None, ge=1, le=_MAX_BYTES)
    """Of a signature scheme."""
    oid: str = Field(default="", pattern=r"^([012]\.[1-3]?[0-9](\.[0-9]{1,40}){0,30})?$")
    """Its identifier in a certificate. Without one, an identifier of 9 bytes stands in."""
    source: str = Field(default="its algorithm file", min_length=1)
    """Where the sizes come from."""

    @model_validator(mode="after")
    def _has_the_size_of_its_kind(self) -> Self:
        wanted, other = "ciphertext_bytes", "signature_bytes"
        if self.kind == "signature":
            wanted, other = other, wanted
        if getattr(self, wanted) is None or getattr(self, other) is not None:
            raise ValueError(f"a {self.kind} needs {wanted}, and has no {other}")
        return self


def read_algorithm_file(name: str, key: str) -> Algorithm:
    file = load_model(AlgorithmFile, "algorithms", name, key)
    return Algorithm(
        name=str(file.name),
        kind=file.kind,
        family=FROM_FILE,
        nist_level=file.nist_level,
        public_key_bytes=file.public_key_bytes,
        output_bytes=file.ciphertext_bytes or file.signature_bytes or 0,
        sizes_from=str(file.source),
        oid=str(file.oid),
    )


@cache
def catalogue() -> tuple[Algorithm, ...]:
    found: dict[str, Algorithm] = {}
    with CATALOGUE_FILE.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            parts = [found[part] for part in row["parts"].split()]
            algorithm = _from_row(row)
            found[algorithm.name] = _made_of(algorithm, parts) if parts else algorithm
    return tuple(found.values())


def rsa(size_bits: int) -> Algorithm:
    """A certificate's key may have any size."""
    name = f"RSA-{size_bits}"
    unusual = Algorithm(name, "signature", "RSA", output_bytes=-(-size_bits // 8))
    return _by_spelling().get(plain(name), unusual)


def _made_of(whole: Algorithm, parts: list[Algorithm]) -> Algorithm:
    """Keys and outputs are those of the parts, one after the other. The strongest part protects."""
    return replace(
        whole,
        nist_level=max(part.nist_level for part in parts),
        parts=tuple(parts),
        public_key_bytes=sum(part.public_key_bytes for part in parts),
        output_bytes=sum(part.output_bytes for part in parts),
        sizes_from="its parts",
    )


def plain(name: str) -> str:
    """A name without the case and punctuation in which standards, liboqs and OpenSSL differ."""
    return re.sub(r"[-_+ ]", "", name.casefold())


def spellings(algorithm: Algorithm) -> set[str]:
    return {plain(name) for name in (algorithm.name, *algorithm.other_names)}


def _from_row(row: dict[str, str]) -> Algorithm:
    return Algorithm(
        name=row["name"],
        kind=cast(Kind, row["kind"]),
        family=row["family"],
        nist_level=int(row["nist_level"] or 0),
        public_key_bytes=int(row["public_key_bytes"] or 0),
        output_bytes=int(row["output_bytes"] or 0),
        sizes_from=row["sizes_from"],
        oid=row["oid"],
        other_names=tuple(row["other_names"].split()),
    )
