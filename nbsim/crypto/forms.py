"""What the certificates of a generated chain say, which decides their size beside the keys."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from nbsim.config.settings import Settings

Extension = Literal[
    "subject_key_id",
    "authority_key_id",
    "basic_constraints",
    "key_usage",
    "extended_key_usage",
    "subject_alt_name",
]
_OF_A_ROOT: tuple[Extension, ...] = ("subject_key_id", "basic_constraints", "key_usage")
_Name = Annotated[str, Field(min_length=1, max_length=253)]


class LevelForm(Settings):
    """The certificates at one level of a chain."""

    name: _Name
    """The subject's common name. `{n}` numbers the intermediates, from the root down."""
    version: Literal[1, 3] = 3
    """The X.509 version. Version 1 has no extensions."""
    extensions: tuple[Extension, ...] = ()


class LeafForm(LevelForm):
    name: _Name = "iot.example.org"
    extensions: tuple[Extension, ...] = get_args(Extension)


class IntermediateForm(LevelForm):
    name: _Name = "Example Issuing CA {n}"
    extensions: tuple[Extension, ...] = (*_OF_A_ROOT, "authority_key_id")


class RootForm(LevelForm):
    name: _Name = "Example Root CA"
    extensions: tuple[Extension, ...] = _OF_A_ROOT


class CertificateForm(Settings):
    """The defaults are the server chain of a small private PKI."""

    organization: str | None = Field(default="Example", max_length=64)
    """In every name, before the common name; null leaves it out."""
    purpose: Literal["server", "client"] = "server"
    """The leaf's extended key usage."""
    leaf: LeafForm = Field(default_factory=LeafForm)
    intermediate: IntermediateForm = Field(default_factory=IntermediateForm)
    root: RootForm = Field(default_factory=RootForm)
