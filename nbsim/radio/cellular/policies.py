"""Scheduling policies: who is served first. Where a block fits is the cell's business."""

from collections.abc import Iterable
from typing import Protocol


class WaitingDevice(Protocol):
    """What a scheduler knows of a device that has something to send or to receive."""

    @property
    def device(self) -> int:
        """Its number in the results."""

    @property
    def coupling_loss_db(self) -> float: ...

    @property
    def downlink_bytes(self) -> int:
        """What waits for it at the base station."""

    @property
    def uplink_bytes(self) -> int:
        """What it has reported and has no grant for yet."""

    @property
    def served_blocks(self) -> int:
        """How many grants this connection has had."""


class Scheduler:
    """Round robin, and the base of other policies. Each carrier and level has its own instance."""

    def order(self, waiting: list[WaitingDevice], now_ms: int) -> Iterable[WaitingDevice]:
        """The order in which to try the devices in the search space that starts now.

        `waiting` has the one that was served longest ago first. Any that are left out go last.
        """
        return waiting


class MostServedFirst(Scheduler):
    """Finishes the handshakes that are furthest along, and lets the others wait."""

    def order(self, waiting: list[WaitingDevice], now_ms: int) -> Iterable[WaitingDevice]:
        return sorted(waiting, key=lambda device: -device.served_blocks)


SHIPPED_SCHEDULERS: dict[str, type[Scheduler]] = {
    "round_robin": Scheduler,
    "most_served_first": MostServedFirst,
}
