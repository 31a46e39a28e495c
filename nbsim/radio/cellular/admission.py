"""Admission control: a cell has a number of places for connected UEs, and a queue for them."""

import math
from collections import OrderedDict
from collections.abc import Callable

from nbsim.radio.cellular.settings import CellularSettings


class AdmissionControl:
    """First come, first served. A UE is known by the function that admits it.

    A cell that rejects gives places only on `take_place`. Its queue holds those that were rejected.
    """

    def __init__(self, cell: CellularSettings) -> None:
        self._limit = math.inf if cell.max_connected == "unlimited" else cell.max_connected
        self._queue: OrderedDict[Callable[[], None], None] = OrderedDict()
        self._queues = cell.rejection_wait_s is None
        self._connected = 0
        self.peak_connected = 0

    @property
    def queued(self) -> int:
        return len(self._queue)

    def ask(self, admit: Callable[[], None]) -> None:
        self._queue[admit] = None
        self._admit_next()

    def withdraw(self, admit: Callable[[], None]) -> None:
        self._queue.pop(admit, None)

    def give_back(self) -> None:
        self._connected -= 1
        self._admit_next()

    def take_place(self) -> bool:
        if self._connected >= self._limit:
            return False
        self._connected += 1
        self.peak_connected = max(self.peak_connected, self._connected)
        return True

    def _admit_next(self) -> None:
        if self._queues and self._queue and self.take_place():
            self._queue.popitem(last=False)[0]()
