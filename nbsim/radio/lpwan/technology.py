"""What the layers above see of both radios, and how a connection is explained."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Packet
from nbsim.core.network import Modem
from nbsim.core.steps import Side
from nbsim.core.trace import Event, PacketEvent, TracedConnection
from nbsim.radio.account import Account, Activity, Content, Stay, Stretch, Wait
from nbsim.radio.lpwan.events import Frame, Pause
from nbsim.radio.lpwan.schc import compressed_bytes
from nbsim.radio.lpwan.settings import LpwanSettings
from nbsim.radio.technology import Radio


class Lpwan(Radio):
    cell: LpwanSettings

    assumption: ClassVar = (
        "Devices have joined {cell.model}, which has one gateway. SCHC carries their packets, and "
        "they poll only while one waits for them."
    )
    obstacles: ClassVar = {
        "emulate": "real programs would give up during its waits, which last minutes to days.",
        "calibrate": "it fits a 3GPP cell's settings, and this network has none of them.",
    }
    queue_name: ClassVar = "waiting for the duty cycle or a daily quota"
    failures: ClassVar = {
        "too_large": "A packet is larger than SCHC can cut into this radio's frames. A lower "
        "transport.mtu_bytes or transport.mss_bytes may make it fit.",
        "out_of_range": "The gateway cannot hear the device.",
        "no_acknowledgement": "SCHC asked too often in vain: frames collided or were lost, or the "
        "gateway had no time to answer.",
    }

    @staticmethod
    def reference_dbm(cell: LpwanSettings) -> float:
        return cell.power_dbm

    def locate(self, modem: Modem, rsrp_dbm: float | None) -> Modem:
        loss_db = modem.coupling_loss_db if rsrp_dbm is None else self.cell.power_dbm - rsrp_dbm
        loss_db = self.cell.assumed_loss_db if loss_db is None else round(loss_db, 2)
        return replace(modem, coverage=None, coupling_loss_db=loss_db)

    def account(self, connection: TracedConnection, trace: Sequence[Event]) -> Account:
        return _FrameAccount(self, connection)


class _FrameAccount(Account):
    medium: ClassVar = "air"
    wait_names: ClassVar = {
        Wait.QUEUE: ("daily quotas", "asleep until the day allows another message"),
        Wait.GRANT: ("duty cycle", "asleep until the radio may send again"),
        Wait.REQUEST: ("backing off", "asleep after a frame was lost or not answered"),
        Wait.AIRTIME: ("airtime", "frames in either direction"),
        Wait.REPETITIONS: ("copies", "the same frame on other frequencies"),
        Wait.GAPS: ("receive windows", "waiting for them, and listening in vain"),
        Wait.BACKHAUL: ("backhaul", "between gateway and server"),
    }
    content_names: ClassVar = {
        Content.LINK_HEADERS: "frame and SCHC headers, padding",
        Content.SIGNALLING: "polls and SCHC ACKs",
        Content.BLOCKS_AGAIN: "frames lost or sent again",
    }

    def __init__(self, radio: Lpwan, connection: TracedConnection) -> None:
        self._title = radio.title
        self._backhaul_us = round(radio.cell.backhaul_ms * US_PER_MS)
        self._connection = connection
        sent = [each for each in connection.of(PacketEvent) if each.what == "sent"]
        self._sent = {side: [each.packet for each in sent if each.sender is side] for side in Side}

    @property
    def where(self) -> str:
        modem = self._connection.wake.modem
        factor = (
            f" with spreading factor {modem.spreading_factor}" if modem.spreading_factor else ""
        )
        return f"on {self._title}{factor}, at {modem.coupling_loss_db:g} dB of coupling loss"

    @property
    def connected_us(self) -> int:
        return self._connection.wake.time_us

    def stays(self, sender: Side) -> dict[Packet, Stay]:
        traced, stays = self._connection, {}
        up_us, down_us = (self._backhaul_us * (sender is side) for side in Side)
        for packet in self._sent[sender]:
            left_us = traced.lost_us.get(packet, traced.sleep.time_us)
            if packet in traced.arrived_us:
                left_us = traced.arrived_us[packet] - up_us
            stays[packet] = Stay(min(traced.sent_us[packet] + down_us, left_us), left_us)
        return stays

    def activity(self, sender: Side) -> Activity:
        traced = self._connection
        stretches = [Stretch(each.time_us, each.end_us, each.cause) for each in traced.of(Pause)]
        for frame in traced.of(Frame):
            wait = Wait.REPETITIONS if frame.cargo.purpose == "copy" else Wait.AIRTIME
            stretches.append(Stretch(frame.time_us, frame.end_us, wait))
        return Activity([stretches, [Stretch(self.connected_us, traced.sleep.time_us, Wait.GAPS)]])

    def carried(self, sender: Side) -> tuple[list[Packet], Counter[Content]]:
        traced, counts = self._connection, Counter[Content]()
        packets = [
            replace(packet, size_bytes=compressed_bytes(packet))
            for packet in self._sent[sender]
            if packet in traced.arrived_us
        ]
        for frame in traced.of(Frame):
            _, purpose, packet = frame.cargo
            if frame.sender is sender and purpose != "copy":
                content = Content.BLOCKS_AGAIN if packet else Content.SIGNALLING
                is_first = purpose == "data" and packet in traced.arrived_us
                counts[Content.LINK_HEADERS if is_first else content] += frame.size_bytes
        counts[Content.LINK_HEADERS] -= sum(packet.size_bytes for packet in packets)
        return packets, counts

    def missed_us(self, sent_us: int) -> int:
        return sent_us
