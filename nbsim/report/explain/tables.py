"""An explanation's tables."""

from nbsim.core.steps import Side
from nbsim.radio.link_budget import CRC_BITS, THERMAL_NOISE_DBM_PER_HZ
from nbsim.report.explain.names import content_names, rung_label, seconds, wait_names
from nbsim.report.table import Table
from nbsim.report.words import counted, number
from nbsim.study.explain.explanation import WAYS, Explanation
from nbsim.study.explain.ladder import Rung, folded
from nbsim.study.explain.worked_block import WorkedBlock

MOST_RUNGS = 36

_ARROWS = {Side.CLIENT: "-->", Side.SERVER: "<--"}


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
    parts.append(("all, from wake-up to sleep", sum(up.values()), sum(down.values())))
    rows = [[name, *map(number, (sent, got, sent + got))] for name, sent, got in parts]
    return Table("Where the bytes went", ["part", "uplink", "downlink", "both"], rows)


def block_table(worked: WorkedBlock) -> Table:
    block, received_dbm = worked.block, worked.power_dbm - worked.coupling_loss_db
    received, noise = f"{received_dbm:.2f}", f"{received_dbm - worked.snr_db:.2f}"
    snr = f"{worked.snr_db:.2f}"
    usable = f"{worked.snr_db - worked.receiver_gap_db - worked.margin_db:.2f}"
    margin = f"{'+' if worked.margin_db < 0 else '-'} {abs(worked.margin_db):.2f}"
    losses = f"{worked.receiver_gap_db:.2f} {margin}"
    rate, copies = f"{worked.bits_per_element:.4g}", f"{worked.copies_needed:.4g}"
    thermal = f"{THERMAL_NOISE_DBM_PER_HZ} + 10 * log10({worked.bandwidth_hz:g})"
    added_db = filter(None, (worked.noise_figure_db, worked.interference_db))
    noises = " + ".join([thermal, *(f"{each:g}" for each in added_db)])
    load = f"({block.size_bits} + {CRC_BITS}) / ({block.units} * {worked.unit_elements} * {rate})"
    rounding = "the next allowed" if worked.copies_needed <= block.repetitions else "the most"
    rows = [
        ["received power (dBm)", f"{worked.power_dbm:g} - {worked.coupling_loss_db:g}", received],
        ["noise (dBm)", noises, noise],
        ["SNR (dB)", f"{received} - ({noise})", snr],
        ["usable SNR (dB)", f"{snr} - {losses}", usable],
        ["bits per element", f"log2(1 + 10^({usable} / 10))", rate],
        ["copies needed", load, copies],
        ["repetitions", rounding, str(block.repetitions)],
        [
            "airtime (ms)",
            f"{block.units} * {worked.unit_ms} * {block.repetitions}",
            str(block.airtime_ms),
        ],
    ]
    unit = "subframe" if worked.sender is Side.SERVER else "resource unit"
    note = (
        f"The block has {block.size_bits} bits and a CRC of {CRC_BITS}. Row {block.tbs_index} of "
        f"the block table spreads it over {counted(block.units, unit)} of {worked.unit_ms} ms and "
        f"{worked.unit_elements} elements, in {worked.bandwidth_hz / 1000:g} kHz. The usable SNR "
        "is less by the receiver's gap to Shannon's limit, and by a margin for block errors."
    )
    title = f"One {WAYS[worked.sender]} block, worked out"
    return Table(title, ["step", "arithmetic", "result"], rows, 2, [note])
