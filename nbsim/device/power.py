"""What a module draws in each state: the `power:` section of a file in `models/devices/`."""

from bisect import bisect_left
from typing import Annotated

from pydantic import Field

from nbsim.config.settings import Settings

Milliwatts = Annotated[float, Field(ge=0, le=1e6)]


class SendingPoint(Settings):
    at_dbm: float = Field(ge=-100, le=40)
    """The power at the antenna connector."""
    draw_mw: Milliwatts
    """What the module draws meanwhile."""


class Power(Settings):
    sending: tuple[SendingPoint, ...] = Field(min_length=1, max_length=200)
    """The draw at one or more transmit powers."""
    receiving_mw: Milliwatts
    """While the receiver is on, for a block or for a search space."""
    waiting_mw: Milliwatts
    """Awake, with the radio off."""
    drx_mw: Milliwatts
    """Between the on-durations of connected DRX."""
    idle_mw: Milliwatts
    """In RRC idle, averaged over a paging cycle."""
    edrx_mw: Milliwatts
    """Between the paging windows of eDRX."""
    paging_window_mj: float = Field(ge=0, le=1e6)
    """Waking for one paging window of eDRX."""
    psm_mw: Milliwatts
    """In power saving mode."""
    update_mj: float = Field(ge=0, le=1e6)
    """One periodic tracking area update."""
    computing_mw: Milliwatts
    """What the processor adds while it computes, at the model's clock rate."""
    voltage_v: float | None = Field(None, gt=0, le=100, exclude=True)
    """With it, a draw may be a current, as in `psm_ua: 2.7`, and an energy a charge."""

    def sending_mw(self, power_dbm: float) -> float:
        """Linear in the radiated milliwatts between two points, and level beyond the ends."""
        points = sorted((_milliwatts(each.at_dbm), each.draw_mw) for each in self.sending)
        radiated_mw = min(_milliwatts(power_dbm), points[-1][0])
        above = bisect_left(points, radiated_mw, key=lambda point: point[0])
        if above == 0:
            return points[0][1]
        (low_mw, low_draw_mw), (high_mw, high_draw_mw) = points[above - 1 : above + 1]
        share = (radiated_mw - low_mw) / (high_mw - low_mw)
        return low_draw_mw + share * (high_draw_mw - low_draw_mw)


def _milliwatts(power_dbm: float) -> float:
    return 10 ** (power_dbm / 10)
