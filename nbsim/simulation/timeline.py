"""The state of a cell against time, in a bounded number of samples."""

from typing import NamedTuple

from nbsim.core.clock import US_PER_S

_MOST_SAMPLES = 256
_FIRST_STEP_US = 250_000


class Sample(NamedTuple):
    time_s: float
    queued: int
    """The most devices in the idle queue since the previous sample."""
    finished: int
    """So far, as are the figures below."""
    failed: int
    downlink_busy_s: float
    """What has been booked, as time of the whole direction. Its slope is the load."""
    uplink_busy_s: float


class Timeline:
    """Keeps the last sample of each step, and doubles the step as the run goes on."""

    def __init__(self) -> None:
        self._step_us = _FIRST_STEP_US
        self._samples: dict[int, Sample] = {}

    @property
    def samples(self) -> tuple[Sample, ...]:
        return tuple(self._samples.values())

    def add(self, sample: Sample) -> None:
        self._keep(sample)
        while len(self._samples) > _MOST_SAMPLES:
            samples, self._samples = self.samples, {}
            self._step_us *= 2
            for each in samples:
                self._keep(each)

    def _keep(self, sample: Sample) -> None:
        step = int(sample.time_s * US_PER_S) // self._step_us
        if self._samples and next(reversed(self._samples)) < step - 1:
            self._samples[step - 1] = sample  # where a quiet time ends
        earlier = self._samples.get(step, sample)
        is_peak = sample.queued >= earlier.queued
        self._samples[step] = sample if is_peak else sample._replace(queued=earlier.queued)
