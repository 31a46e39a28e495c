"""The plain link as the layers above see it, with its checks and its explanation.

It is the smallest technology, and so the one to copy for another.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.link import Packet
from nbsim.core.network import Modem, Network
from nbsim.core.steps import Side
from nbsim.core.trace import Event, PacketEvent, Trace, TracedConnection, of_kind
from nbsim.radio.account import Account, Activity, Content, Stay, Stretch, Wait
from nbsim.radio.plain.network import FrameEvent, PlainLinkSettings, PlainNetwork
from nbsim.radio.technology import Technology, TracedRun, Violation


@dataclass(frozen=True)
class Plain(Technology):
    link: PlainLinkSettings
    name: Literal["plain"] = "plain"

    assumption: ClassVar = "A plain link carries the packets, and there is no cell."

    @property
    def mtu_bytes(self) -> int:
        return self.link.mtu_bytes

    def locate(self, modem: Modem, rsrp_dbm: float | None) -> Modem:
        return replace(modem, coverage=None, coupling_loss_db=None)

    def start(self, clock: Clock, trace: Trace) -> Network:
        return PlainNetwork(clock, self.link, trace)

    def check(self, run: TracedRun) -> Iterator[Violation]:
        for time_us, problem in _problems(self.link, run.trace):
            yield Violation(time_us / US_PER_MS, "link", problem)

    def account(self, connection: TracedConnection, trace: Sequence[Event]) -> Account:
        return _PlainAccount(self.link, connection)


def _problems(link: PlainLinkSettings, trace: Sequence[Event]) -> Iterator[tuple[int, str]]:
    free_us, ends_us = dict.fromkeys(Side, 0), {}
    for frame in of_kind(FrameEvent, trace):
        size_bytes = frame.packet.size_bytes
        airtime_us = 8000 * (size_bytes + link.frame_overhead_bytes) / link.rate_kbps
        if size_bytes > link.mtu_bytes:
            yield frame.time_us, f"a packet of {size_bytes} bytes is over the MTU"
        if frame.start_us != max(frame.time_us, free_us[frame.sender]):
            yield frame.time_us, f"a packet of device {frame.device} is sent out of its turn"
        if not 0 <= round(frame.end_us - frame.start_us - airtime_us, 3) <= 1:
            yield frame.time_us, f"a packet of {size_bytes} bytes is not sent at the link's rate"
        free_us[frame.sender] = ends_us[frame.packet] = frame.end_us
    for event in of_kind(PacketEvent, trace):
        if event.what == "lost" and not link.loss:
            yield event.time_us, f"a packet of device {event.device} is lost on a flawless link"
        delay_us = event.time_us - ends_us.get(event.packet, 0)
        if event.what == "arrived" and abs(delay_us - link.delay_ms * US_PER_MS) > 1:
            yield event.time_us, f"a packet of device {event.device} is delayed by {delay_us} us"


class _PlainAccount(Account):
    medium: ClassVar = "link"
    wait_names: ClassVar = {
        Wait.GRANT: ("waiting for the link", "behind other devices' packets"),
        Wait.AIRTIME: ("sending", "own packets, at the link's rate"),
        Wait.BACKHAUL: ("delay", "the link's delay"),
    }
    content_names: ClassVar = {Content.LINK_HEADERS: "link headers"}

    def __init__(self, link: PlainLinkSettings, connection: TracedConnection) -> None:
        self._delay_us = round(link.delay_ms * US_PER_MS)
        self._woke_us = connection.wake.time_us
        frames = connection.of(FrameEvent)
        self._frames = {side: [each for each in frames if each.sender is side] for side in Side}

    @property
    def where(self) -> str:
        return "on a plain link"

    @property
    def connected_us(self) -> int:
        return self._woke_us

    def stays(self, sender: Side) -> dict[Packet, Stay]:
        return {each.packet: Stay(each.time_us, each.end_us) for each in self._frames[sender]}

    def activity(self, sender: Side) -> Activity:
        frames = self._frames[sender]
        return Activity([[Stretch(each.start_us, each.end_us, Wait.AIRTIME) for each in frames]])

    def carried(self, sender: Side) -> tuple[list[Packet], Counter[Content]]:
        frames = self._frames[sender]
        header_bytes = sum(each.overhead_bytes for each in frames)
        return [each.packet for each in frames], Counter({Content.LINK_HEADERS: header_bytes})

    def missed_us(self, sent_us: int) -> int:
        return sent_us + self._delay_us
