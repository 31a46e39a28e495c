"""A folder of results. It may come from anyone: links are not followed, and a file is nbsim's own
only if the manifest lists it under a name that nbsim gives.
"""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import IO, Any

from nbsim.core.errors import InputError, Place, naming
from nbsim.study.manifest import (
    EXPLANATION,
    MANIFEST,
    Manifest,
    began_as_manifest,
    read_manifest,
    start_of,
)
from nbsim.study.run_log import RunLog

RESULTS = Path("results")
RUNS = "runs.jsonl"
SEARCH = ".nbsim-search"
_LOCK = ".nbsim-lock"
_PARTIAL = ".nbsim-partial"
_OWN_NAME = re.compile(
    r"runs\.jsonl|report\.html|(summary|explanation)\.json|(handshakes|summary|ranking|devices)\.csv"
    r"|(figure-\d+[-a-z0-9]*|(retry-)?(time|bytes|ladder|grid|devices))\.(png|svg)"
    r"|point-\d+-run-\d+\.(pcap|log)"
)
_DRAWN = re.compile(rb'Software.Matplotlib|<g id="figure_1">')
_EARLIER = "earlier-engine-"
_LOCK_WAIT_S = 2
_MOST_NAMED = 3
_REMEDY = "Choose another folder, or use --overwrite to replace them."


def file_name_part(text: str) -> str:
    """Users' text, reduced to what is safe in a file's name."""
    return "-".join(re.findall(r"[a-z0-9]+", text.casefold()))[:48].strip("-")


def default_folder(manifest: Manifest) -> Path:
    name = file_name_part(manifest.name) or "scenario"
    return RESULTS / f"{name}-{manifest.fingerprint[:8]}"


@contextmanager
def replacing(path: Path, mode: str = "w") -> Iterator[IO[Any]]:
    """A file that takes the place of `path` once it is whole."""
    partial = path.with_name(_PARTIAL)
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    try:
        partial.unlink(missing_ok=True)  # it may be a link
        with naming(path), partial.open(mode.replace("w", "x"), **text) as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def appending(path: Path) -> IO[bytes]:
    if _is_link(path):
        problem = "this is a link, and nbsim writes through none. Put a copy in its place."
        raise InputError(problem, place=Place(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("a+b")


class ResultFolder:
    """A folder that is nbsim's to write to."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path = path
        self.manifest = manifest
        self.earlier_numpy: str | None = None
        """Its version when the folder's runs were begun, if they are not begun now."""

    def log(self) -> RunLog:
        return RunLog(appending(self.path / RUNS), self.manifest)

    def reserve(self, names: Iterable[str]) -> None:
        """List the files as nbsim's own, before they are written. Earlier pictures go."""
        names = [RUNS, *names]
        assert all(map(_OWN_NAME.fullmatch, names)), names
        own = {entry.name for entry in _own_files(self.path, self.manifest)}
        taken = [name for name in names if name not in own and (self.path / name).exists()]
        if taken:
            problem = f"nbsim did not write {_named(taken)}, and will not replace it. Move it away."
            raise InputError(problem, place=Place(self.path))
        for name in own.difference(names):
            if _is_drawn(self.path / name):
                (self.path / name).unlink()
        self.manifest.files = names
        with replacing(self.path / MANIFEST, "wb") as file:
            file.write(self.manifest.as_bytes())


def stored_manifest(path: Path, overwrite: bool) -> Manifest | None:
    """The manifest in a folder that results may go to. Any other folder is refused."""
    if not path.exists():
        if not next(folder for folder in path.absolute().parents if folder.exists()).is_dir():
            raise InputError("a part of this path is a file, not a folder.", place=Place(path))
        return None
    if not path.is_dir():
        raise InputError("this is a file; results need a folder.", place=Place(path))
    names = sorted({entry.name for entry in path.iterdir()} - {_LOCK, _PARTIAL, SEARCH})
    if not names:
        return None
    if MANIFEST not in names:
        problem = f"the folder holds files that are not nbsim's results: {_named(names)}."
        raise InputError(f"{problem} Choose a new or empty folder.", place=Place(path))
    try:
        manifest = read_manifest(path / MANIFEST, verified=False)
    except InputError as error:
        if not began_as_manifest(path / MANIFEST) or not {RUNS, EXPLANATION} & {*names}:
            raise
        if overwrite:
            return None
        raise InputError(
            f"{error.problem} {_REMEDY.replace('them', 'it')}", (), error.place
        ) from None
    # File managers and editors leave hidden files in any folder that they show.
    shown = (name for name in names if not name.startswith((".", _EARLIER)))
    others = [name for name in shown if name not in (MANIFEST, *manifest.files)]
    if others and not overwrite:
        raise InputError(
            f"the folder holds more than nbsim's results: {_named(others)}. Move that away, or "
            "use --overwrite, which starts again and replaces nbsim's own files only.",
            place=Place(path),
        )
    return manifest


@contextmanager
def claim_folder(path: Path, manifest: Manifest, overwrite: bool) -> Iterator[ResultFolder]:
    """The folder, with the runs that it already holds of this manifest unless `overwrite`."""
    _check_same(path, manifest, overwrite)
    path.mkdir(parents=True, exist_ok=True)
    with locked(path):
        stored = _check_same(path, manifest, overwrite)  # again: another nbsim may have written
        listed = stored.files if stored else [entry.name for entry in path.iterdir()]
        manifest = manifest.model_copy(update={"files": listed})
        if stored and stored.review and stored.review.is_whole and not overwrite:
            manifest.review = stored.review
        if overwrite:
            for file in _own_files(path, manifest):
                if file.suffix not in (".png", ".svg") or _is_drawn(file):
                    file.unlink()
        folder = ResultFolder(path, manifest)
        folder.earlier_numpy = stored.versions.get("numpy") if stored else None
        folder.reserve(file.name for file in _own_files(path, manifest) if file.name != RUNS)
        yield folder


def set_aside_earlier_runs(
    path: Path, manifest: Manifest, rerun_of: str, notify: Callable[[str], None]
) -> None:
    """Lets a rerun finish the folder that it came from, if another engine left that unfinished.

    Runs of two engines are never mixed, and none is thrown away: the earlier ones move into a
    folder of their own, and all are done again.
    """
    if rerun_of == manifest.fingerprint or not (path / MANIFEST).is_file():
        return
    with locked(path):
        stored = read_manifest(path / MANIFEST, verified=False)
        if stored.fingerprint != rerun_of or not _is_unfinished(path, stored):
            return
        aside = next(each for n in count(1) if not (each := path / f"{_EARLIER}{n}").exists())
        aside.mkdir()
        shutil.copy(path / MANIFEST, aside)
        for file in _own_files(path, stored):
            file.rename(aside / file.name)
        ResultFolder(path, manifest.model_copy()).reserve([])
    notify(f"Runs of two engines are not mixed: all are done again. The earlier are in {aside}.")


def _is_unfinished(path: Path, stored: Manifest) -> bool:
    if not (path / RUNS).is_file():
        return stored.command != "explain"
    log = RunLog((path / RUNS).open("rb"), stored)
    return log.stored < log.total


@contextmanager
def locked(path: Path) -> Iterator[None]:
    import filelock

    if _is_link(path / _LOCK):
        (path / _LOCK).unlink()
    try:
        lock = filelock.FileLock(path / _LOCK).acquire(timeout=_LOCK_WAIT_S)
    except filelock.Timeout:
        raise InputError("another nbsim is writing to this folder.", place=Place(path)) from None
    with lock:
        yield


def _check_same(path: Path, manifest: Manifest, overwrite: bool) -> Manifest | None:
    stored = stored_manifest(path, overwrite)
    if stored is None or overwrite or stored.computed_fingerprint() == manifest.fingerprint:
        return stored
    if stored.command != manifest.command or stored.command == "emulate":
        problem = f"the folder holds the results of `nbsim {stored.command}`."
        raise InputError(f"{problem} {_REMEDY}", place=Place(path))
    try:
        found = dict.fromkeys(islice(stored.differences(manifest), _MOST_NAMED))
    except (KeyError, TypeError):
        found = {"its manifest is damaged": None}
    problem = f"the folder holds the results of another scenario or engine: {'; '.join(found)}."
    is_whole = stored.computed_fingerprint() == stored.fingerprint
    if stored.engine != manifest.engine and is_whole and _is_unfinished(path, stored):
        command = f"nbsim run {path / MANIFEST} --out {path}"
        problem += f" They are unfinished: `{command}` finishes them. Or choose another folder."
        raise InputError(problem, place=Place(path))
    raise InputError(f"{problem} {_REMEDY}", place=Place(path))


def _own_files(path: Path, manifest: Manifest) -> list[Path]:
    names = {*filter(_OWN_NAME.fullmatch, manifest.files)}
    return [entry for entry in sorted(path.iterdir()) if entry.name in names]


def _is_link(path: Path) -> bool:
    return path.is_symlink() or (path.exists() and (path.is_fifo() or path.stat().st_nlink > 1))


def _is_drawn(path: Path) -> bool:
    return path.suffix in (".png", ".svg") and bool(_DRAWN.search(start_of(path)))


def _named(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
