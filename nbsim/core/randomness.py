"""A random stream for each purpose and device, so that two configurations meet the same chance."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy.random import Generator

_BATCH = 16


@dataclass(frozen=True, slots=True)
class Streams:
    """A node in the tree of seeds: a run, a device in that run, a connection of that device."""

    seed: int
    path: tuple[int, ...] = ()

    def child(self, *indices: int) -> "Streams":
        return Streams(self.seed, self.path + indices)

    def stream(self, purpose: str) -> "Generator":
        from numpy.random import PCG64, Generator, SeedSequence

        key = (*self.path, zlib.crc32(purpose.encode()))
        return Generator(PCG64(SeedSequence(self.seed, spawn_key=key)))

    def uniform(self, purpose: str) -> Callable[[], float]:
        """Like `stream(purpose).random`, but made at its first use, and drawn in batches."""

        def draws() -> Iterator[float]:
            generator = self.stream(purpose)
            while True:
                yield from generator.random(_BATCH).tolist()

        return draws().__next__
