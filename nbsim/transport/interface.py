"""What TCP and UDP have in common: each carries the steps of an exchange."""

from typing import Protocol

from nbsim.core.link import Packet
from nbsim.core.steps import Side


class StepListener(Protocol):
    def send_packet(self, sender: Side, packet: Packet) -> None: ...

    def side_ready(self, side: Side) -> None:
        """This side may begin its steps."""

    def step_arrived(self, step: int) -> None: ...

    def transport_closed(self) -> None: ...

    def transport_failed(self, cause: str) -> None: ...


class StepTransport(Protocol):
    def open(self, waited_us: int) -> None:
        """The first packet, and any copies, have waited this long for the device to find a cell."""

    def send_step(self, step: int) -> None: ...

    def receive(self, sender: Side, packet: Packet) -> None: ...

    def close(self) -> None:
        """Every step has arrived."""

    def stop(self) -> None:
        """Stops all timers."""
