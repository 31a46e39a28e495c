"""The manifest: what was run, with which sizes, by which engine. See docs/how-to/sweeps.md."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from nbsim.core.errors import InputError, Place
from nbsim.scenario.report import ReportSettings
from nbsim.study.measures import check_measures
from nbsim.study.upgrades import FORMAT_VERSION, upgraded

MANIFEST = "manifest.json"
EXPLANATION = "explanation.json"
EMULATED = "emulated"  # among the inputs: the commands, which are shown and never run
FORMAT = "nbsim-results"
MAX_MANIFEST_BYTES = 1 << 29
_HASHED_OF_A_POINT = ("parameters", "seed", "runs", "settings", "sizes", "plan")
_QUESTIONS = ("advice", "capacity")  # a plain run has neither

Json = dict[str, Any]


class StoredPoint(BaseModel):
    """One point. `Manifest.expanded` fills in the sections that it shares with others."""

    parameters: Json
    seed: int
    runs: int
    settings: Json
    """The resolved scenario."""
    sizes: Json
    """Each group's handshake, by the group's name."""
    plan: Json
    """As it was stored, in the manifest's `format_version`."""


class StoredAdvice(BaseModel):
    """What `advise` was asked."""

    objective: str
    candidates: int
    """How many of the points are ranked. The others are only some candidate's first handshake."""
    first_handshakes: dict[int, int]
    """For each point that resumes, the point with its full handshake."""
    is_generated: bool
    """The candidates are nbsim's, and not the scenario's own cases or sweep."""
    notes: list[str]
    conditions: list[str] = Field(default_factory=list)
    """The swept keys that are no choice: points that differ only in them are one candidate."""


class Edge(BaseModel):
    """How far one figure can move against the winner, with all others held."""

    name: str
    unit: str
    now: float
    at: float
    """Where the winner stops passing or winning or, without a `cause`, the farthest tried."""
    times_worse: float
    cause: list[str]
    """The keys of the limits that are missed there, or `rival`."""
    is_assumed: bool = False


class Review(BaseModel):
    """What `advise` found as it went. The fingerprint is older, so it has its own `check`."""

    runs: list[int]
    """Of each point. One that was surely beaten has fewer than were asked for."""
    cross_check: list[Json] = Field(default_factory=list)
    """The winner on each real network."""
    edges: list[Edge] = Field(default_factory=list)
    slow_s: float | None = None
    """What the winner's timeout must clear, over `slow_handshakes`, where it is `slowest`."""
    slow_handshakes: int = 0
    slowest: Json = Field(default_factory=dict)
    check: str = ""

    def computed_check(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude={"check"}).encode()).hexdigest()

    @property
    def is_whole(self) -> bool:
        return self.check == self.computed_check()


class Parts:
    """Sections that many points have in common, kept once. A point holds `{"$part": NAME}`."""

    def __init__(self) -> None:
        self.by_name: dict[str, Json] = {}
        self._names: dict[str, str] = {}

    def refer(self, kind: str, section: Json) -> Json:
        name = self._names.setdefault(json.dumps(section), f"{kind}-{len(self._names) + 1}")
        self.by_name.setdefault(name, section)
        return {"$part": name}

    def share(self, values: Json) -> Json:
        """`values` with each section replaced by a reference, also within a list of groups."""
        return {key: self._shared(key, value) for key, value in values.items()}

    def _shared(self, key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self.share(item) if isinstance(item, dict) else item for item in value]
        return self.refer(key, value) if isinstance(value, dict) else value


class Manifest(BaseModel):
    """The contents of `manifest.json`. A field that is added here needs a default."""

    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    name: str
    engine: str
    versions: dict[str, str]
    fingerprint: str = ""
    notices: list[str]
    """What was said while the sizes were found."""
    measures: list[str]
    """The columns that get statistics."""
    files: list[str] = Field(default_factory=list)
    """What nbsim wrote beside the manifest, and so may replace."""
    report: ReportSettings
    inputs: Json
    """The model files that the scenario names, and the SHA-256 of its other files."""
    points: list[StoredPoint]
    parts: dict[str, Json]
    advice: StoredAdvice | None = None
    review: Review | None = None
    capacity: list[Json] | None = None
    """For each point, what the search found."""
    _older_file: Json | None = None
    """In an older format, the file's own values. They are what is hashed and written back."""

    @property
    def command(self) -> str:
        """The one that made these results."""
        if self.advice:
            return "advise"
        if self.capacity:
            return "capacity"
        if EMULATED in self.inputs:
            return "emulate"
        return "explain" if "explained" in self.inputs else "run"

    def expanded(self, values: Json) -> Json:
        """A point's `settings`, `sizes` or `plan`, with the parts in place of their names."""
        return {key: self._expanded(value) for key, value in values.items()}

    def _expanded(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.expanded(item) if isinstance(item, dict) else item for item in value]
        is_reference = isinstance(value, dict) and "$part" in value
        return self.parts[value["$part"]] if is_reference else value

    def upgrade(self, values: Json) -> None:
        """Bring what reports read up to today's format. `values` are those of the file."""
        self._older_file, version = values, self.format_version
        for point in self.points:
            point.settings = upgraded("settings", self.expanded(point.settings), version)
            groups = self.expanded(point.sizes).items()
            point.sizes = {name: upgraded("sizes", sizes, version) for name, sizes in groups}

    def computed_fingerprint(self) -> str:
        """A hash of all that decides the numbers."""
        values = self._as_json()
        points = [[point[key] for key in _HASHED_OF_A_POINT] for point in values["points"]]
        content = [values[key] for key in ("name", "engine", "measures", "inputs")]
        content += [points, values["parts"], *filter(None, map(values.get, _QUESTIONS))]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()

    def _question(self) -> Json:
        return self.model_dump(mode="json", include=set(_QUESTIONS), exclude_none=True)

    def differences(self, new: "Manifest") -> Iterator[str]:
        """Why the stored runs are not those of `new`."""
        yield from _differences("name", self.name, new.name)
        yield from _differences("engine version", self.engine, new.engine)
        yield from _differences("number of points", len(self.points), len(new.points))
        if self.format_version != new.format_version:
            return  # every key that the newer format added would be named
        for there, here in zip(self.points, new.points, strict=False):
            yield from _differences("", self._scenario(there), new._scenario(here))
        yield from _differences("", self.inputs, new.inputs)
        for there, here in zip(self.points, new.points, strict=False):
            yield from _differences("sizes", self.expanded(there.sizes), new.expanded(here.sizes))
            yield from _differences("plan", self.expanded(there.plan), new.expanded(here.plan))
        yield from _differences("", self._question(), new._question())

    def _scenario(self, point: StoredPoint) -> Json:
        return point.parameters | self.expanded(point.settings)

    def as_bytes(self) -> bytes:
        content = json.dumps(self._as_json(), indent=1).encode() + b"\n"
        if len(content) > MAX_MANIFEST_BYTES:  # it could not be read again
            raise InputError("the manifest would pass its limit of 512 MiB. Split the sweep.")
        return content

    def _as_json(self) -> Json:
        if self._older_file:
            return self._older_file | {"files": self.files}
        return self.model_dump(mode="json")


def start_of(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(4096)


def began_as_manifest(path: Path) -> bool:
    """Whether it is one, though perhaps cut short."""
    start, usual = b"".join(start_of(path).split()), f'{{"format":"{FORMAT}"'.encode()
    return usual.startswith(start[: len(usual)])


def is_manifest(path: Path) -> bool:
    """Whether to rerun the file, and not read it as a scenario, which may be JSON too."""
    if path.suffix.casefold() != ".json" or not path.is_file():
        return False
    return path.name.casefold() == MANIFEST or f'"{FORMAT}"'.encode() in start_of(path)[:100]


def read_manifest(path: Path, *, verified: bool = True) -> Manifest:
    place = Place(path)
    try:
        if path.stat().st_size > MAX_MANIFEST_BYTES:
            raise InputError("the file is larger than the limit of 512 MiB.", place=place)
        values = json.loads(path.read_bytes() if path.is_file() else "")
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}.", place=place) from None
    except (ValueError, RecursionError):
        raise InputError("the manifest is damaged: it is not valid JSON.", place=place) from None
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        raise InputError("this is not a manifest of nbsim's results.", place=place)
    if values.get("format_version") not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            f"the results have format version {values.get('format_version')!r}, and this nbsim "
            f"reads up to version {FORMAT_VERSION}. Install a newer nbsim.",
            place=place,
        )
    try:
        manifest = Manifest.model_validate(values)
        if manifest.format_version < FORMAT_VERSION:
            manifest.upgrade(values)
    except ValidationError as errors:
        key = ".".join(map(str, errors.errors()[0]["loc"]))
        raise InputError(f"the manifest is damaged at {key}.", place=place) from None
    except (KeyError, TypeError):
        raise InputError("the manifest is damaged at points.", place=place) from None
    is_whole = manifest.review is None or manifest.review.is_whole
    if verified and not (is_whole and manifest.fingerprint == manifest.computed_fingerprint()):
        raise InputError("the manifest is damaged: it has been changed.", place=place)
    check_measures(manifest.report, manifest.measures, place)
    return manifest


def _differences(key: str, there: Any, here: Any) -> Iterator[str]:
    if there == here:
        return
    if isinstance(there, dict) and isinstance(here, dict):
        for name in there | here:
            yield from _differences(f"{key}.{name}".strip("."), there.get(name), here.get(name))
    elif _is_sections(there) and _is_sections(here) and len(there) == len(here):
        for pair in zip(there, here, strict=True):
            yield from _differences(key, *pair)
    else:
        yield f"{key} is {there!s:.60} there and {here!s:.60} here"


def _is_sections(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
