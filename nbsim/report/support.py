"""What the ends of several handshakes support, said once for each end."""

from collections.abc import Iterable
from dataclasses import replace

from nbsim.handshake.support import Support
from nbsim.report.table import Table


def by_end(supports: Iterable[Support]) -> list[Support]:
    """One for each end and side, with what it makes of any of the handshakes."""
    ends: dict[tuple[str, str], Support] = {}
    for each in supports:
        first = ends.get((each.end, each.side), each)
        ends[each.end, each.side] = replace(
            first,
            lacks=tuple(dict.fromkeys(first.lacks + each.lacks)),
            unknown=tuple(dict.fromkeys(first.unknown + each.unknown)),
            assumed=tuple(dict.fromkeys(first.assumed + each.assumed)),
        )
    return list(ends.values())


def support_notes(supports: Iterable[Support]) -> list[str]:
    return [note for end in by_end(supports) for note in (*end.objections, *end.caveats)]


def sources_table(supports: Iterable[Support]) -> Table:
    rows = {(end.end, source): 0 for end in supports for source in end.sources}
    title = "Sources of what the ends support"
    return Table(title, ["end", "source and date"], [[*row] for row in rows], text_columns=2)
