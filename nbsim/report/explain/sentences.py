"""An explanation's findings, in words."""

from collections import Counter
from collections.abc import Iterator

from nbsim.core.clock import US_PER_S
from nbsim.core.steps import Side
from nbsim.radio.account import Content, Wait
from nbsim.report.explain.failures import what_happened, what_would_help
from nbsim.report.explain.names import content_names, wait_names
from nbsim.report.words import as_typed, counted, label, number, sizes_sentence
from nbsim.study.explain.choice import ranked
from nbsim.study.explain.explanation import Explanation
from nbsim.study.explain.story import timed_s


def subject(explanation: Explanation) -> str:
    """Which point, run and device this is."""
    record, words = explanation.story.record, []
    if explanation.points > 1:
        words.append(f"Point {explanation.point}: {label(explanation.parameters)}.")
    devices = len(ranked(explanation.story.run))
    who = f"Run {explanation.run}, device {record.device}"
    if record.group:
        who += f" in group {record.group}"
    if record.retry:
        who += f", retry {record.retry}"
    elif devices > 1 and not explanation.chosen_as.isdecimal():
        who += f", the {explanation.chosen_as} of {devices:,}"
    return " ".join([*words, f"{who}, {explanation.story.account.where}."])


def scenario(explanation: Explanation) -> str:
    """For a figure that travels alone: the name, and what that does not tell."""
    name, story = explanation.manifest.name, explanation.story
    needs, cell = story.group.handshake.needs, explanation.settings["cell"]["model"]
    facts = [*needs.groups, *needs.signatures, counted(len(ranked(story.run)), "device")]
    facts += [] if explanation.settings["link"] else [f"cell {as_typed(cell)}"]
    return f"{', '.join([name, *(each for each in dict.fromkeys(facts) if each not in name)])}."


def findings(explanation: Explanation) -> list[str]:
    return [
        *outcome(explanation),
        *_longest_waits(explanation),
        *_hidden_computing(explanation),
        *_traffic(explanation),
        *_others(explanation),
    ]


def size_notes(explanation: Explanation) -> list[str]:
    group = explanation.story.group
    return [sizes_sentence([group.handshake.sizes_source]), *group.notes]


def outcome(explanation: Explanation) -> Iterator[str]:
    story, record, what = explanation.story, explanation.story.record, explanation.story.subject
    asleep = f"The device is asleep again after {number(record.connected_s)} s."
    if story.is_finished:
        yield f"The {what} takes {number(timed_s(record))} s. {asleep}"
        what, asleep = "exchange after it", ""
    if record.failure:
        yield f"The {what} failed{what_happened(story, record.failure)} {asleep}".strip()
        if not explanation.ladder:
            yield "It was still waiting then, and had sent no message."
        yield what_would_help(explanation, record.failure)
    if story.last_retry:
        last = story.last_retry.record
        end_s = last.start_s - record.start_s + (last.exchange_s or last.connected_s)
        end = f"{'fails too' if last.failure else 'succeeds'}, {number(end_s)} s"
        yield f"It tries again. Retry {last.retry}, its last, {end} after the first wake-up."


def _longest_waits(explanation: Explanation) -> Iterator[str]:
    spent_us, names = Counter(explanation.time_us), wait_names(explanation.story)
    shares = [
        f"{names[wait][0]} ({time_us / spent_us.total():.0%})".replace("%", " %")
        for wait, time_us in spent_us.most_common(2)
        if time_us
    ]
    if shares:
        yield f"The most time goes to {', then '.join(shares)}."


def _hidden_computing(explanation: Explanation) -> Iterator[str]:
    record = explanation.story.record
    total_s = (record.client_cpu_s or 0) + (record.server_cpu_s or 0)
    waited_s = explanation.time_us[Wait.COMPUTING] / US_PER_S
    if total_s - waited_s > max(0.001, total_s / 10):
        yield (
            f"The two sides compute for {number(total_s)} s, and the handshake waits for "
            f"{number(waited_s)} s of that."
        )


def _traffic(explanation: Explanation) -> Iterator[str]:
    story = explanation.story
    carried = Counter(explanation.bytes[Side.CLIENT]) + Counter(explanation.bytes[Side.SERVER])
    if carried:
        ((content, size_bytes),) = carried.most_common(1)
        flights_bytes = story.record.handshake_bytes
        cause = f" for flights of {flights_bytes:,}" if flights_bytes else ""
        yield (
            f"The {story.account.medium} carries {carried.total():,} bytes"
            f"{cause}. The largest part is {content_names(story)[content]}, with {size_bytes:,}."
        )
    if again_bytes := carried[Content.BLOCKS_AGAIN]:
        again = f"{again_bytes:,} bytes are {content_names(story)[Content.BLOCKS_AGAIN]}"
        yield f"The radio repairs its own errors, below the packets: {again}."
    if lost := len(story.traced.lost_us):
        yield f"The network drops {counted(lost, 'packet')}."
    resent = [rung for rung in explanation.ladder if rung.resent and rung.kind != "radio"]
    if resent:
        is_needless = story.record.failure is None and not story.traced.lost_us
        cause = " No packet was lost: an answer was only late." if is_needless else ""
        yield f"Resent: {counted(len(resent), 'packet')}.{cause}"


def _others(explanation: Explanation) -> Iterator[str]:
    records = ranked(explanation.story.run)
    times_s = [time_s for time_s in map(timed_s, records) if time_s is not None]
    if len(records) > 1 and not explanation.story.record.retry:
        spread = f", in {number(times_s[0])} to {number(times_s[-1])} s" if times_s else ""
        firsts = f"{len(records):,} first {explanation.story.subject}s"
        yield f"In this run, {len(times_s):,} of {firsts} finish{spread}."
