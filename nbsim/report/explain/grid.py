"""The resource grid: what was on the followed device's carrier while it was awake."""

from dataclasses import dataclass

from nbsim.core.clock import US_PER_MS
from nbsim.core.steps import Side
from nbsim.radio.account import Mark, ResourceGrid
from nbsim.report.page import render_template
from nbsim.study.explain.ladder import Contents
from nbsim.study.explain.story import Story

MOST_SPANS = 70_000  # about 40 bytes each, which keeps the page under 5 MB

_CLOSE_UP_MS = 250
_CLOSE_UP_BLOCKS = 5

Span = tuple[int, int]


@dataclass(frozen=True)
class Grid:
    """Times are in ms from the subframe of the wake-up."""

    story: Story
    resources: ResourceGrid

    @property
    def origin_ms(self) -> int:
        return self.story.woke_us // US_PER_MS

    @property
    def key(self) -> str:
        device, marks = self.story.record.device, self.resources.marks
        is_there = any(device in mark.devices for mark in marks)
        key = f"Black: device {device}." if is_there else f"Device {device} is not on the air."
        key += " Pale: the others, by number." * any(mark.devices != (device,) for mark in marks)
        key += " Ticks part a block's repetitions, and white gaps are pauses."
        return f"{key} Grey stripes: broadcast."

    def spans_ms(self, mark: Mark) -> list[Span]:
        return [(a - self.origin_ms, b - self.origin_ms) for a, b in mark.spans_ms]

    def within(self, window_ms: Span) -> list[Mark]:
        from_ms, to_ms = (self.origin_ms + each for each in window_ms)
        marks = self.resources.marks
        return [m for m in marks if m.spans_ms[0][0] < to_ms and m.spans_ms[-1][1] > from_ms]

    def broadcast_ms(self, window_ms: Span) -> list[int]:
        """The downlink subframes that carry synchronisation and system information."""
        is_broadcast = self.resources.is_broadcast
        return [time_ms for time_ms in range(*window_ms) if is_broadcast(self.origin_ms + time_ms)]

    def close_up_ms(self) -> Span:
        focus = self.resources.focus
        if focus is None:
            return 0, _CLOSE_UP_MS
        width_ms = max(_CLOSE_UP_MS, _CLOSE_UP_BLOCKS * focus.airtime_ms)
        start_ms = max(0, self.spans_ms(focus)[0][0] - width_ms // 3)
        return start_ms, start_ms + width_ms

    def html(self) -> str:
        """A canvas to zoom, pan and play, with its data."""
        resources, shown = self.resources, self._as_many_as_fit()
        notes: dict[str, int] = {"": 0}
        contents = Contents(self.story.group.exchange)
        rows = [self._row(m, notes.setdefault(_note(m, contents), len(notes))) for m in shown]
        data = {
            "device": self.story.record.device,
            "channels": list(resources.channels.items()),
            "downlinkRows": resources.downlink_rows,
            "uplinkRows": resources.uplink_rows,
            "uplinkRow": resources.uplink_row,
            "notes": list(notes),
            "lengthMs": -(-self.story.slept_us // US_PER_MS) - self.origin_ms,
            "closeUpMs": self.close_up_ms(),
            "cycleMs": resources.broadcast_cycle_ms,
            "broadcastMs": self.broadcast_ms((0, resources.broadcast_cycle_ms)),
            "rows": rows,
        }
        left_out = len(resources.marks) - len(shown)
        return render_template("grid.html", data=data, key=self.key, left_out=left_out)

    def _as_many_as_fit(self) -> list[Mark]:
        """The followed device's own first, then those nearest to the close-up."""
        device, middle_ms = self.story.record.device, self.origin_ms + self.close_up_ms()[0]
        by_interest = sorted(
            self.resources.marks,
            key=lambda each: (device not in each.devices, abs(each.spans_ms[0][0] - middle_ms)),
        )
        shown, spans = [], 0
        for each in by_interest:
            spans += len(each.spans_ms)
            if spans > MOST_SPANS:
                break
            shown.append(each)
        return sorted(shown, key=lambda each: each.spans_ms[0][0])

    def _row(self, mark: Mark, note: int) -> list[object]:
        """The order is that of `readRow` in grid.js."""
        start_ms = mark.spans_ms[0][0]
        edges_ms = [edge - start_ms for span in mark.spans_ms for edge in span][1:]
        return [
            start_ms - self.origin_ms,
            list(self.resources.channels).index(mark.channel),
            mark.devices,
            int(mark.is_downlink),
            *(each if each % 1 else int(each) for each in (mark.row, mark.rows, mark.width_khz)),
            mark.repetitions,
            mark.size_bits,
            note,
            *edges_ms,
        ]


def grid_of(story: Story) -> Grid | None:
    resources = story.account.grid()
    return Grid(story, resources) if resources and resources.marks else None


def _note(mark: Mark, contents: Contents) -> str:
    sender = Side.SERVER if mark.is_downlink else Side.CLIENT
    names = (
        name
        for end in mark.ends
        for name in ((end,) if isinstance(end, str) else contents.of(sender, end)[1])
    )
    ends = ", ".join(dict.fromkeys(names))
    return " ".join([*mark.notes, *[f"Ends a packet with: {ends}."] * bool(ends)])
