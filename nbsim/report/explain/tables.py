"""An explanation's tables."""

from nbsim.core.steps import Side
from nbsim.radio.account import Rung, WorkedExample
from nbsim.report.explain.names import content_names, rung_label, seconds, wait_names
from nbsim.report.table import Table
from nbsim.report.words import counted, number
from nbsim.study.explain.explanation import WAYS, Explanation
from nbsim.study.explain.ladder import folded

MOST_RUNGS = 36

_ARROWS = {Side.CLIENT: "-->", Side.SERVER: "<--"}


def all_tables(explanation: Explanation) -> list[Table]:
    return [
        ladder_table("Messages", *short_ladder(explanation)),
        time_table(explanation),
        bytes_table(explanation),
        *([block_table(explanation.block)] if explanation.block else []),
    ]


def short_ladder(explanation: Explanation) -> tuple[list[Rung], str]:
    """At most `MOST_RUNGS`, and a note that says how they were cut down."""
    rungs = explanation.ladder
    if len(rungs) <= MOST_RUNGS:
        return rungs, ""
    rungs, note = folded(rungs), "A flight's packets share a row, as do like messages beside it."
    if len(rungs) > MOST_RUNGS:
        note += f" The last {counted(len(rungs) - MOST_RUNGS, 'row')} are left out."
    return rungs[:MOST_RUNGS], note


def ladder_table(title: str, rungs: list[Rung], note: str = "") -> Table:
    rows = [
        [
            "" if rung.kind == "computing" else _ARROWS[rung.sender],
            rung_label(rung, most_names=4),
            seconds(rung.sent_us),
            "never" if rung.arrived_us is None else seconds(rung.arrived_us),
        ]
        for rung in rungs
    ]
    notes = [f"--> is from the device. {note}".strip()]
    return Table(title, ["way", "message", "sent (s)", "arrived (s)"], rows, 2, notes)


def time_table(explanation: Explanation) -> Table:
    spent_us, story = explanation.time_us, explanation.story
    total_us = story.end_us - story.woke_us
    whole = (story.subject, "from wake-up to the last flight")
    if not story.is_finished:
        whole = ("failed attempt", "from wake-up to sleep")
    parts = [(names, spent_us[wait]) for wait, names in wait_names(story).items()]
    rows = [
        [*names, seconds(time_us), f"{100 * time_us / max(total_us, 1):.0f}"]
        for names, time_us in [*parts, (whole, total_us)]
    ]
    return Table("Where the time went", ["part", "what it is", "s", "%"], rows, text_columns=2)


def bytes_table(explanation: Explanation) -> Table:
    up, down = (explanation.bytes[sender] for sender in WAYS)
    parts = [
        (name, up[content], down[content])
        for content, name in content_names(explanation.story).items()
        if up[content] or down[content]
    ]
    parts += [("all, from wake-up to sleep", sum(up.values()), sum(down.values()))] * bool(parts)
    rows = [[name, *map(number, (sent, got, sent + got))] for name, sent, got in parts]
    return Table("Where the bytes went", ["part", "uplink", "downlink", "both"], rows)


def block_table(worked: WorkedExample) -> Table:
    return Table(worked.title, ["step", "arithmetic", "result"], worked.steps(), 2, [worked.note])
