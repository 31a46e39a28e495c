"""A handshake whose messages are the payloads of CoAP requests and responses (RFC 9528, A.2)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise, zip_longest

from nbsim.application.coap import coap_timer, coap_turns
from nbsim.application.settings import ApplicationSettings
from nbsim.application.turns import Turn
from nbsim.core.steps import Exchange, Message, Record, Side, Step
from nbsim.handshake.handshake import OverCoap

_FIRST_PREFIX_BYTES = 1  # CBOR's true
_EDHOC_OPTION_BYTES = 1  # RFC 9668, 3.1


def in_coap(
    exchange: Exchange, coap: OverCoap, settings: ApplicationSettings, datagram_bytes: int
) -> Exchange:
    """`exchange` with its bare handshake put into CoAP. One request is under way at a time."""
    count = exchange.handshake_steps
    bare, data = list(exchange.steps[:count]), list(exchange.steps[count:])
    last_request = bare[(count - 1) // 2 * 2].messages[0].name
    if coap.may_combine and count % 2 and data:
        combined = _combined(bare[-1], data[0])
        if combined.size_bytes <= datagram_bytes:
            bare, data[0] = bare[:-1], combined
    steps: list[Step] = []
    for request, response in zip_longest(bare[::2], bare[1::2]):
        transfer = {
            "topic": coap.path,
            "request_bytes": request.size_bytes
            + (coap.prefix_bytes if steps else _FIRST_PREFIX_BYTES),
            "response_bytes": response.size_bytes if response else 0,
        }
        turns = coap_turns(settings.model_copy(update=transfer), datagram_bytes)
        timer = request.resend or coap_timer(settings)
        requests = (replace(step, resend=timer) for step in _blocks(request, turns[::2]))
        steps += chain(*zip(requests, _blocks(response, turns[1::2]), strict=True))
    ready_step = len(steps) - (len(bare) == count)
    steps += data
    last_steps = {step.messages[0].name: index for index, step in enumerate(steps)}
    return replace(
        exchange,
        steps=tuple(replace(step, waits_for=i - 1 if i else None) for i, step in enumerate(steps)),
        handshake_steps=last_steps[exchange.steps[count - 1].messages[0].name] + 1,
        ready_step=ready_step,
        accepted_step=last_steps[last_request],
    )


def _combined(last: Step, request: Step) -> Step:
    """The handshake's last message rides in the first protected request (RFC 9668)."""
    (record,) = last.records
    record = replace(record, size_bytes=record.size_bytes + _EDHOC_OPTION_BYTES)
    return replace(
        last,
        messages=last.messages + request.messages,
        records=(record, *request.records),
        datagrams_bytes=(record.size_bytes + request.size_bytes,),
        resend=last.resend or request.resend,
    )


def _blocks(whole: Step | None, turns: Sequence[Turn]) -> Iterator[Step]:
    """One side's datagrams. It works before the first block, and its peer after the last."""
    carrying = [index for index, turn in enumerate(turns) if turn.messages[0].payload_bytes]
    for index, turn in enumerate(turns):
        (message,) = turn.messages
        if whole and message.payload_bytes:
            start_bytes = (index - carrying[0]) * turns[carrying[0]].messages[0].payload_bytes
            message = _piece(whole.messages[0], start_bytes, message)
        elif turn.sender is Side.CLIENT:
            message = replace(message, name="Next block")
        record = Record(message.name, message.size_bytes, message.size_bytes)
        yield Step(
            turn.sender,
            (message,),
            (record,),
            waits_for=None,
            before_sending=whole.before_sending if whole and index == carrying[0] else (),
            on_arrival=whole.on_arrival if whole and index == carrying[-1] else (),
            datagrams_bytes=(message.size_bytes,),
        )


def _piece(whole: Message, start_bytes: int, block: Message) -> Message:
    """The block, with what it holds of the whole message's keys, certificates and signatures."""
    ends = accumulate((0, whole.key_share_bytes, whole.certificate_bytes, whole.signature_bytes))
    held = (min(max(end - start_bytes, 0), block.payload_bytes) for end in ends)
    share_bytes, certificate_bytes, signature_bytes = (b - a for a, b in pairwise(held))
    return Message(whole.name, block.size_bytes, share_bytes, certificate_bytes, signature_bytes)
