"""What a library or an endpoint supports, and what it makes of one handshake."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationInfo, field_validator

from nbsim.config.models import ModelName, is_path, load_model, shipped_models
from nbsim.config.settings import Settings
from nbsim.core.errors import InputError, shortened, suggest
from nbsim.core.steps import Exchange, Side
from nbsim.crypto.algorithms import find_algorithm, plain
from nbsim.handshake.handshake import Handshake
from nbsim.handshake.needs import FEATURES, Needs, received_from
from nbsim.handshake.settings import HandshakeSettings, Name
from nbsim.handshake.tls.stack import ProtocolName, load_stack
from nbsim.handshake.tls.suites import find_suite

Kind = Literal["libraries", "endpoints"]
Listing = Literal["versions", "groups", "signatures", "suites", "features"]
Limit = Literal["record_bytes", "message_bytes", "chain_bytes", "deadline_s"]
Names = Annotated[tuple[Name, ...], Field(max_length=500)]


_ROLES = {Side.CLIENT: "device's", Side.SERVER: "server's"}


class Source(Settings):
    text: str
    date: str
    is_assumed: bool = False


class End(Settings):
    """A list or a limit that is left out is not known. In a name, * stands for any letters."""

    name: Name | None = None
    description: str = ""
    remark: str = ""
    """Said whenever it is named."""
    stack: ModelName | None = None
    """Of an endpoint: the habits by which its flights are sized."""
    is_client_only: bool = False
    versions: tuple[ProtocolName | Literal["edhoc"], ...] | None = None
    groups: Names | None = None
    signatures: Names | None = None
    suites: Names | None = None
    features: Names | None = None
    unknown: Names = ()
    """What it may have beyond those lists. A list's key stands for all that the list lacks."""
    record_bytes: int | None = Field(default=None, ge=1)
    """The most plaintext that it takes in an encrypted record."""
    message_bytes: int | None = Field(default=None, ge=1)
    chain_bytes: int | None = Field(default=None, ge=1)
    """The largest Certificate message. Left out, `message_bytes` holds for it too."""
    deadline_s: float | None = Field(default=None, gt=0)
    """From a server's accept until it has the client's Finished."""
    sources: dict[Listing | Limit, Source] = Field(default_factory=dict)

    @field_validator("groups", "signatures", "suites", "features")
    @classmethod
    def _as_nbsim_spells_them(cls, names: Names | None, info: ValidationInfo) -> Names | None:
        return names and tuple(each if "*" in each else _spelled(each, info) for each in names)

    @field_validator("stack")
    @classmethod
    def _shipped_or_a_path(cls, name: str | None) -> str | None:
        return name if not name or is_path(name) else _one_of(shipped_models("stacks"), name)


def _spelled(name: str, info: ValidationInfo) -> str:
    if info.field_name == "features":
        return _one_of(FEATURES, name)
    try:
        return (find_suite(name) if info.field_name == "suites" else find_algorithm(name, "")).name
    except InputError as error:
        raise ValueError(error.problem.removesuffix(".")) from None


def _one_of(names: Collection[str], name: str) -> str:
    if name.casefold() not in names:
        raise ValueError(f"there is no {shortened(name)}. {suggest(name, names)}".rstrip("."))
    return name.casefold()


@dataclass(frozen=True)
class Support:
    """What one end makes of a handshake. Field names are keys of the JSON."""

    end: str
    side: Side
    lacks: tuple[str, ...]
    unknown: tuple[str, ...]
    assumed: tuple[str, ...]
    """What it is taken to have, without a source."""
    unknown_limits: tuple[str, ...]
    deadline_s: float | None
    remark: str
    sources: tuple[str, ...]
    late: str = ""
    """How the runs miss that deadline, if they do."""

    @property
    def supports(self) -> bool | None:
        return False if self.lacks or self.late else None if self.unknown else True

    @property
    def objections(self) -> Iterator[str]:
        if self.lacks:
            yield f"The {_ROLES[self.side]} {self.end} does not support {', '.join(self.lacks)}."
        if self.unknown:
            yield f"It is not known whether {self.end} supports {', '.join(self.unknown)}."
        if self.late:
            yield self.late

    @property
    def caveats(self) -> Iterator[str]:
        if self.assumed:
            yield f"That {self.end} supports {', '.join(self.assumed)} is an assumption."
        if self.unknown_limits:
            yield f"Not known, so not checked: {self.end}'s {', '.join(self.unknown_limits)}."
        if self.remark:
            yield self.remark


def load_end(kind: Kind, name: str) -> End:
    return (_read_end if is_path(name) else _read_shipped)(kind, name)


def _read_end(kind: Kind, name: str) -> End:
    end = load_model(End, kind, name, "server.endpoint" if kind == "endpoints" else "library")
    return end.model_copy(update={"name": end.name or name.rpartition("/")[2]})


_read_shipped = cache(_read_end)  # A user's file may change between two calls.


def shipped_ends(side: Side) -> list[End]:
    kinds: tuple[Kind, ...] = get_args(Kind) if side is Side.SERVER else ("libraries",)
    ends = [load_end(kind, name) for kind in kinds for name in shipped_models(kind)]
    return [end for end in ends if side is Side.CLIENT or not end.is_client_only]


def named_ends(settings: HandshakeSettings, endpoint: str | None) -> Iterator[tuple[Side, End]]:
    """The default stack names none. An endpoint stands for the server's half of `stack`."""
    for side in Side:
        key = settings.stack_key(side)
        is_replaced = endpoint and side is Side.SERVER and key == "stack"
        if key in settings.model_fields_set and not is_replaced:
            library = load_stack(settings.stack_of(side), "tls1.3", key).library
            end = load_end("libraries", library) if library else None
            if end and (side is Side.CLIENT or not end.is_client_only):
                yield side, end
    if endpoint:
        yield Side.SERVER, load_end("endpoints", endpoint)


def as_served(settings: HandshakeSettings, endpoint: str | None) -> HandshakeSettings:
    """With the endpoint's stack, unless the scenario names the server's or gives the flights."""
    is_tls = settings.protocol.casefold() in get_args(ProtocolName)
    if not (endpoint and is_tls) or settings.server_stack or settings.capture:
        return settings
    stack = None if settings.flights_bytes else load_end("endpoints", endpoint).stack
    return settings.model_copy(update={"server_stack": stack})


def needs_of(handshake: Handshake, exchange: Exchange, resumes_later: bool) -> Needs:
    """Of a device's life, in which `exchange` is the first connection."""
    later = [f"resumption_{handshake.protocol[-3:]}"] * resumes_later
    return replace(
        handshake.needs,
        versions=(handshake.protocol,) if exchange.handshake_steps else (),
        features=tuple(dict.fromkeys([*handshake.needs.features, *later])),
        of_client=received_from(exchange, Side.SERVER),
        of_server=received_from(exchange, Side.CLIENT),
    )


def support_of(end: End, side: Side, needs: Needs) -> Support:
    found: dict[str, list[str]] = {"lacks": [], "unknown": [], "assumed": [], "has": []}
    for key in get_args(Listing):
        for name in getattr(needs, key):
            found[_standing(end, key, name)].append(FEATURES.get(name, name))
    sizes = needs.of_client if side is Side.CLIENT else needs.of_server
    limits = {"record": end.record_bytes, "message": end.message_bytes}
    limits["chain"] = end.chain_bytes or end.message_bytes
    for what, most in limits.items():
        if most and (size_bytes := getattr(sizes, f"{what}_bytes")) > most:
            found["lacks"].append(f"a {what} of {size_bytes:,} bytes (its limit is {most:,})")
    unknown_limits = [f"largest {what}" for what in ("record", "chain") if not limits[what]]
    if end.stack and not end.deadline_s:  # A library leaves the deadline to its program.
        unknown_limits.append("deadline")
    return Support(
        end=str(end.name),
        side=side,
        lacks=tuple(found["lacks"]),
        unknown=tuple(found["unknown"]),
        assumed=tuple(found["assumed"]),
        unknown_limits=tuple(unknown_limits),
        deadline_s=end.deadline_s if side is Side.SERVER else None,
        remark=end.remark,
        sources=tuple(f"{key}: {each.text} ({each.date})" for key, each in end.sources.items()),
    )


def _standing(end: End, key: Listing, name: str) -> str:
    def is_among(patterns: tuple[str, ...]) -> bool:
        return any(fnmatchcase(plain(name), plain(pattern)) for pattern in patterns)

    listed = getattr(end, key)
    if listed and is_among(listed):
        return "assumed" if key in end.sources and end.sources[key].is_assumed else "has"
    return "unknown" if listed is None or key in end.unknown or is_among(end.unknown) else "lacks"
