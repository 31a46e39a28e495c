"""One cell with scripted packets and no transport, and what then happens on the air, as text."""

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Packet
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.radio.cellular.events import StateEvent, Transmission
from nbsim.simulation.clock import SimpyClock
from tests.simulation.runs import plan_of


class Air:
    """Times are in ms. A transmission is shown by its first and last subframe."""

    def __init__(self, **cell):
        self.clock, self.trace, self._notes = SimpyClock(), [], []
        self._technology = plan_of(cell=cell).network
        self._network = self._technology.start(self.clock, self.trace)
        self._links = []

    def device(self, at_ms=0, loss_db=120, category="NB1", **modem):
        modem = self._technology.locate(Modem(None, loss_db, category, **modem), None)
        number = len(self._links) + 1
        link = self._network.link(number, modem, Streams(1).child(number))
        self._links.append(link)
        self.at(at_ms, link.open, _User(self, number))
        return link

    def at(self, time_ms, action, *arguments):
        self.clock.call_at(time_ms * US_PER_MS, action, *arguments)

    def send(self, link, at_ms, sender, size_bytes):
        self.at(at_ms, link.send, Side(sender), Packet(size_bytes, size_bytes, False))

    def note(self, device, text):
        self._notes.append((self.clock.now_us // US_PER_MS, device, text))

    def timeline(self, from_ms=0, until_ms=10**9, only=""):
        """Runs to the end. `only` keeps the lines that have one of these words."""
        for link in self._links:
            self.at(600_000, link.abort)
        self.clock.run()
        rows = sorted([*map(_row, filter(_is_shown, self.trace)), *self._notes], key=_time)
        crowded = len(self._links) > 1
        return [
            f"{time_ms} {f'#{device} ' * crowded}{text}"
            for time_ms, device, text in rows
            if from_ms <= time_ms < min(until_ms, 600_000)
            and (not only or set(only.split()) & set(text.split()))
        ]


def _time(row):
    return row[0]


def _is_shown(event):
    return isinstance(event, Transmission | StateEvent)


def _row(event):
    devices = ",".join(map(str, event.devices))
    if isinstance(event, StateEvent):
        return event.time_us // US_PER_MS, devices, f"is {event.state}"
    bits = f", {event.block.size_bits} bits" if event.block else ""
    return event.start_ms, devices, f"{event.channel} to {event.end_ms - 1}{bits}"


class _User:
    def __init__(self, air, device):
        self._air, self._device = air, device

    def receive(self, sender, packet):
        self._air.note(self._device, f"{sender.peer} has {packet.size_bytes} bytes")

    def link_failed(self, cause):
        self._air.note(self._device, f"fails: {cause}")

    def link_up(self):
        pass

    def link_closed(self):
        pass


def lines(text):
    """Of an expected timeline, without its comments."""
    return [" ".join(line.split(" # ")[0].split()) for line in text.strip().splitlines()]
