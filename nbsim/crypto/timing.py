"""The CPU time of live operations on this machine."""

import platform
import statistics
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version

from nbsim.core.errors import InputError
from nbsim.core.steps import OperationName
from nbsim.crypto.algorithms import find_algorithm, known_algorithms
from nbsim.crypto.liboqs import start_liboqs
from nbsim.crypto.live import LiveKey, LiveProcess
from nbsim.crypto.material import Algorithm


@dataclass(frozen=True, slots=True)
class Timing:
    algorithm: str
    operation: OperationName
    repeats: int
    mean_us: float
    max_us: float
    deviation_us: float


@dataclass(frozen=True, slots=True)
class Benchmark:
    machine: str
    libraries: str
    timings: tuple[Timing, ...]


def time_operations(
    names: Sequence[str] | None, seconds: float, notify: Callable[[str], None]
) -> Benchmark:
    """Repeats each operation for `seconds`, and at least three times.

    Without `names`, it times every known algorithm that can be run. A hybrid stands for its parts.
    """
    asked = [find_algorithm(name, "algorithm") for name in names or ()]
    with closing(start_liboqs(notify, retry_build=True)) as process:
        algorithms = asked or [each for each in known_algorithms() if process.key(each, "")]
        singles = dict.fromkeys(part for each in algorithms for part in each.parts or [each])
        keys = [_live_key(process, algorithm) for algorithm in singles]
        timings = [
            _summary(key.algorithm, operation, durations_ns)
            for key in keys
            for operation, durations_ns in key.durations_ns(seconds).items()
        ]
    return Benchmark(
        machine=f"{platform.system()} on {platform.machine()}",
        libraries=f"liboqs {process.version}, cryptography {version('cryptography')}",
        timings=tuple(timings),
    )


def _live_key(process: LiveProcess, algorithm: Algorithm) -> LiveKey:
    if key := process.key(algorithm, label=algorithm.name):
        return key
    problem = f"liboqs {process.version} does not supply {algorithm.name}, so it cannot be timed."
    raise InputError(problem, ["algorithm"])


def _summary(algorithm: Algorithm, operation: OperationName, durations_ns: list[int]) -> Timing:
    figures_ns = statistics.fmean(durations_ns), max(durations_ns), statistics.stdev(durations_ns)
    mean_us, max_us, deviation_us = (round(figure / 1000, 2) for figure in figures_ns)
    return Timing(algorithm.name, operation, len(durations_ns), mean_us, max_us, deviation_us)
