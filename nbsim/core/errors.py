"""Errors that say whose fault it is."""

import difflib
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

MOST_MISTAKES = 20
_MOST_NAMES_LISTED = 16
_MOST_CHARACTERS_QUOTED = 80


@dataclass(frozen=True, slots=True)
class Place:
    """Where the user wrote something: a line of a file, or a flag such as `--set`."""

    origin: Path | str
    line: int | None = None

    def __str__(self) -> str:
        return str(self.origin) if self.line is None else f"{self.origin}, line {self.line}"


class NbsimError(Exception):
    """nbsim cannot do what was asked, and the message says why. Exit status 1."""


class InputError(NbsimError):
    """The user's input is wrong. Exit status 2.

    A layer names the scenario `keys` at fault, as in `handshake.signature`; the scenario layer
    knows where they were written and adds the `place`.
    """

    def __init__(self, problem: str, keys: Iterable[str] = (), place: Place | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.keys = tuple(keys)
        self.place = place
        self.others: list[InputError] = []
        """More mistakes in the same input. Each gets a line of the message."""

    def __str__(self) -> str:
        parts = (str(self.place or ""), " and ".join(self.keys), self.problem)
        return "\n".join([": ".join(part for part in parts if part), *map(str, self.others)])


def together(mistakes: Iterable[InputError]) -> InputError:
    """One error for all of them, in the order of their lines."""
    each = [InputError(e.problem, e.keys, e.place) for m in mistakes for e in (m, *m.others)]
    first, *others = sorted(each, key=lambda error: (error.place and error.place.line) or math.inf)
    first.others = others[:MOST_MISTAKES]
    return first


@contextmanager
def naming(path: object) -> Iterator[None]:
    """The system does not say which file a full disk has stopped."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or str(path)
        raise


def shortened(written: str) -> str:
    """The user's text, cut to a length that a message can quote."""
    if len(written) <= _MOST_CHARACTERS_QUOTED:
        return written
    return f"{written[:_MOST_CHARACTERS_QUOTED]}..."


def suggest(written: str, allowed: Iterable[str]) -> str:
    """The end of a message about a wrong name: the nearest right one, and what is allowed."""
    names = {name.casefold(): name for name in allowed}
    few = len(names) <= _MOST_NAMES_LISTED
    written = shortened(written).casefold()
    nearest = difflib.get_close_matches(written, names, n=1, cutoff=0.6)
    # A name whose unit was left off, such as handshake for handshake_s.
    nearest = [name for name in names if name.rpartition("_")[0] == written] or nearest
    hint = f"Did you mean {names[nearest[0]]}? " if nearest else ""
    if few or not nearest:
        hint += f"Allowed: {', '.join(names.values())}."
    return hint.strip()
