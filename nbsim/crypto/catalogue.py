"""The algorithms that nbsim knows: a table of those it can run, and a file for each of the rest."""

import csv
import re
from functools import cache
from typing import Literal, Self, cast

from pydantic import Field, model_validator

from nbsim.config.models import DATA_FOLDER, load_model
from nbsim.config.settings import Settings
from nbsim.crypto.material import Algorithm, Kind

CATALOGUE_FILE = DATA_FOLDER / "models" / "algorithms" / "catalogue.csv"
FROM_FILE = "algorithm file"
"""The family of algorithms that are known by their sizes alone."""
_MAX_BYTES = 1 << 22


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
            other_names = tuple(row["other_names"].split())
            found[row["name"]] = (
                hybrid(row["name"], parts, other_names) if parts else _single(row, other_names)
            )
    return tuple(found.values())


def hybrid(name: str, parts: list[Algorithm], other_names: tuple[str, ...] = ()) -> Algorithm:
    """Each side sends the shares of both parts, one after the other."""
    return Algorithm(
        name=name,
        kind="hybrid",
        family="hybrid",
        nist_level=max(part.nist_level for part in parts),
        parts=tuple(parts),
        public_key_bytes=sum(part.public_key_bytes for part in parts),
        output_bytes=sum(part.output_bytes for part in parts),
        sizes_from="its parts",
        other_names=other_names,
    )


def plain(name: str) -> str:
    """A name without the case and punctuation in which standards, liboqs and OpenSSL differ."""
    return re.sub(r"[-_+ ]", "", name.casefold())


def spellings(algorithm: Algorithm) -> set[str]:
    return {plain(name) for name in (algorithm.name, *algorithm.other_names)}


def _single(row: dict[str, str], other_names: tuple[str, ...]) -> Algorithm:
    return Algorithm(
        name=row["name"],
        kind=cast(Kind, row["kind"]),
        family=row["family"],
        nist_level=int(row["nist_level"] or 0),
        public_key_bytes=int(row["public_key_bytes"] or 0),
        output_bytes=int(row["output_bytes"] or 0),
        sizes_from=row["sizes_from"],
        oid=row["oid"],
        other_names=other_names,
    )
