"""The resource grid: what was on the followed device's carrier while it was awake."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args, get_type_hints

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import BlockEvent, Span, Transmission
from nbsim.radio.downlink import Downlink
from nbsim.report.page import render_template
from nbsim.study.explain.ladder import Contents
from nbsim.study.explain.story import Story, start_us, stop_us
from nbsim.study.explain.worked_block import longest_block

MOST_SPANS = 70_000  # about 35 bytes each, which keeps the page under 5 MB

_CHANNELS: tuple[str, ...] = get_args(get_type_hints(Transmission)["channel"])
_BROADCAST_CYCLE_MS = 5120
_CLOSE_UP_MS = 250
_CLOSE_UP_BLOCKS = 5


@dataclass(frozen=True)
class Grid:
    """Times are in ms from the subframe of the wake-up."""

    story: Story

    @property
    def origin_ms(self) -> int:
        return self.story.woke_us // US_PER_MS

    @property
    def key(self) -> str:
        return (
            f"Black: device {self.story.record.device}. Pale: the others, by number. Ticks part a "
            "block's repetitions, and white gaps are pauses. Grey stripes: broadcast."
        )

    @cached_property
    def carrier(self) -> int:
        return next((each.carrier for each in self.story.of(Transmission)), 0)

    @cached_property
    def _all(self) -> list[Transmission]:
        story = self.story
        return sorted(
            (
                each
                for each in story.run.trace
                if isinstance(each, Transmission)
                and each.carrier == self.carrier
                and start_us(each) < story.slept_us
                and stop_us(each) > story.woke_us
            ),
            key=start_us,
        )

    def spans_ms(self, transmission: Transmission) -> list[Span]:
        return [(a - self.origin_ms, b - self.origin_ms) for a, b in transmission.spans_ms]

    def within(self, window_ms: Span) -> list[Transmission]:
        from_us, to_us = ((self.origin_ms + each) * US_PER_MS for each in window_ms)
        return [each for each in self._all if start_us(each) < to_us and stop_us(each) > from_us]

    def broadcast_ms(self, window_ms: Span) -> list[int]:
        """The downlink subframes that carry synchronisation and system information."""
        index = Downlink(is_anchor=self.carrier == 0).index
        times_ms = range(self.origin_ms + window_ms[0], self.origin_ms + window_ms[1])
        return [each - self.origin_ms for each in times_ms if index(each) == index(each + 1)]

    def close_up_ms(self) -> Span:
        """Around the block that is worked out, or else around the device's first transmission."""
        shown = longest_block(self.story) or next(iter(self.story.of(Transmission)), None)
        if shown is None:
            return 0, _CLOSE_UP_MS
        width_ms = max(_CLOSE_UP_MS, _CLOSE_UP_BLOCKS * shown.airtime_ms)
        start_ms = max(0, self.spans_ms(shown)[0][0] - width_ms // 3)
        return start_ms, start_ms + width_ms

    def html(self) -> str:
        """A canvas to zoom, pan and play, with its data."""
        shown = self._as_many_as_fit()
        notes: dict[str, int] = {"": 0}
        blocks = {e.exchange: e for e in self.story.run.trace if isinstance(e, BlockEvent)}
        contents = Contents(self.story.group.exchange)
        rows = []
        for each in shown:
            note = self._note(each, blocks.get(each.exchange), contents)
            rows.append(self._row(each, notes.setdefault(note, len(notes))))
        data = {
            "device": self.story.record.device,
            "channels": _CHANNELS,
            "notes": list(notes),
            "lengthMs": -(-self.story.slept_us // US_PER_MS) - self.origin_ms,
            "closeUpMs": self.close_up_ms(),
            "cycleMs": _BROADCAST_CYCLE_MS,
            "broadcastMs": self.broadcast_ms((0, _BROADCAST_CYCLE_MS)),
            "rows": rows,
        }
        left_out = len(self._all) - len(shown)
        return render_template("grid.html", data=data, key=self.key, left_out=left_out)

    def _as_many_as_fit(self) -> list[Transmission]:
        """The followed device's own first, then those nearest to the close-up."""
        device, middle_ms = self.story.record.device, self.origin_ms + self.close_up_ms()[0]
        by_interest = sorted(
            self._all,
            key=lambda each: (device not in each.devices, abs(each.spans_ms[0][0] - middle_ms)),
        )
        shown, spans = [], 0
        for each in by_interest:
            spans += len(each.spans_ms)
            if spans > MOST_SPANS:
                break
            shown.append(each)
        return sorted(shown, key=start_us)

    def _row(self, each: Transmission, note: int) -> list[object]:
        """The order is that of `readRow` in grid.js."""
        start_ms = each.spans_ms[0][0]
        edges_ms = [edge - start_ms for span in each.spans_ms for edge in span][1:]
        return [
            start_ms - self.origin_ms,
            _CHANNELS.index(each.channel),
            each.devices,
            round(each.subcarrier * 4),
            round(each.tones * 4),
            each.repetitions,
            each.block.size_bits if each.block else 0,
            note,
            *edges_ms,
        ]

    def _note(self, each: Transmission, block: BlockEvent | None, contents: Contents) -> str:
        if each.purpose == "access":
            return "Random access."
        if block is None or each.block is None:
            return ""
        words = ["Sent again."] * (block.attempt > 1) + ["Not decoded."] * block.failed
        if block.device == self.story.record.device:
            names = (name for end in block.ends for name in _names(end, block.sender, contents))
            if ends := ", ".join(dict.fromkeys(names)):
                words.append(f"Ends a packet with: {ends}.")
        return " ".join(words + ["RLC status report."] * block.has_status)


def _names(end: Packet | str, sender: Side, contents: Contents) -> tuple[str, ...]:
    return (end,) if isinstance(end, str) else contents.of(sender, end)[1]
