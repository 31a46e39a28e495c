"""All that a connection carries: the handshake, and the application's steps after it."""

from dataclasses import dataclass, replace

from nbsim.application.check import TRANSPORTS, check_application
from nbsim.application.coap import coap_timer, coap_turns
from nbsim.application.http import http_turns
from nbsim.application.mqtt import mqtt_turns
from nbsim.application.over_coap import in_coap
from nbsim.application.settings import ApplicationSettings
from nbsim.application.turns import Turn, request_and_reply
from nbsim.core.clock import microseconds
from nbsim.core.steps import Exchange, Message, Side, Step
from nbsim.handshake.handshake import Handshake


def build_exchange(
    handshake: Handshake, settings: ApplicationSettings | None, datagram_bytes: int
) -> Exchange:
    """`datagram_bytes` is the largest UDP payload."""
    exchange = _with_data(handshake, settings, datagram_bytes) if settings else handshake.exchange
    if handshake.over_coap and exchange.handshake_steps:
        settings = settings or ApplicationSettings()
        return in_coap(exchange, handshake.over_coap, settings, datagram_bytes)
    return exchange


def _with_data(
    handshake: Handshake, settings: ApplicationSettings, datagram_bytes: int
) -> Exchange:
    exchange = handshake.exchange
    carrier = "coap" if handshake.over_coap else exchange.transport
    check_application(settings, handshake.protocol, carrier if exchange.steps else None)
    protocol = settings.protocol or carrier
    timer = coap_timer(settings) if protocol == "coap" else coap_timer(settings, spread=0)
    transport = TRANSPORTS[protocol]
    framer = _Framer(handshake, datagram_bytes if transport == "udp" else None)
    room_bytes = min(handshake.framing_of(side).capacity_bytes(datagram_bytes) for side in Side)
    turns = _turns(protocol, settings, room_bytes, exchange.is_open)
    delay_us = microseconds(settings.server_delay_s)
    steps, turns = _use_early_data(
        list(exchange.steps), turns, framer, answers_at_once=not delay_us
    )
    for index, turn in enumerate(turns):
        waits_for = len(steps) - 1 if index else _first_wait(exchange, turn.sender)
        is_request = transport == "udp" and turn.sender is Side.CLIENT and index < len(turns) - 1
        step = Step(turn.sender, (), (), waits_for, resend=timer if is_request else None)
        if turn.sender is Side.SERVER:
            step = replace(step, delay_us=delay_us)
        is_bare_request = protocol == "udp" and turn.sender is Side.CLIENT
        wider = _Framer(handshake, max(datagram_bytes, settings.request_datagram_bytes))
        steps.append((wider if is_bare_request else framer).extended(step, turn))
    stays_open = settings.policy == "stay_connected"
    return replace(exchange, transport=transport, steps=tuple(steps), stays_open=stays_open)


@dataclass(frozen=True, slots=True)
class _Framer:
    handshake: Handshake
    datagram_bytes: int | None

    def extended(self, step: Step, turn: Turn) -> Step:
        """`step` with the turn's messages at its end, each starting a record."""
        framing = self.handshake.framing_of(turn.sender)
        records = tuple(
            record
            for message in turn.messages
            for record in framing.cut(message.name, message.size_bytes, self.datagram_bytes)
        )
        datagrams_bytes = tuple(record.size_bytes for record in records if self.datagram_bytes)
        return replace(
            step,
            messages=step.messages + turn.messages,
            records=step.records + records,
            datagrams_bytes=step.datagrams_bytes + datagrams_bytes,
        )


def _turns(
    protocol: str, settings: ApplicationSettings, room_bytes: int, is_open: bool
) -> list[Turn]:
    if protocol == "mqtt":
        return mqtt_turns(settings, is_open)
    if protocol == "http":
        return http_turns(settings)
    if protocol == "coap":
        return coap_turns(settings, room_bytes)
    return request_and_reply(settings.request_bytes, settings.response_bytes)


def _use_early_data(
    steps: list[Step], turns: list[Turn], framer: _Framer, answers_at_once: bool
) -> tuple[list[Step], list[Turn]]:
    """Early data holds as much of the first message as fits. All of it gets an early answer."""
    early_bytes = sum(message.payload_bytes for step in steps[:1] for message in step.messages)
    if not early_bytes or not turns or turns[0].sender is not Side.CLIENT:
        return steps, turns
    (first,) = turns[0].messages
    rest_bytes = first.size_bytes - early_bytes
    if rest_bytes > 0:
        rest = Message(first.name, rest_bytes, payload_bytes=min(first.payload_bytes, rest_bytes))
        return steps, [Turn(Side.CLIENT, (rest,)), *turns[1:]]
    if not answers_at_once:
        return steps, turns[1:]
    if len(turns) > 1:  # A server may write as soon as it has sent its Finished (RFC 8446, 4.4.4).
        steps[1] = framer.extended(steps[1], turns[1])
    return steps, turns[2:]


def _first_wait(exchange: Exchange, sender: Side) -> int | None:
    """The client goes on from `ready_step`, without waiting for tickets."""
    if sender is Side.SERVER:
        return exchange.accepted_step
    ready = exchange.ready_step
    return ready if ready is not None and exchange.steps[ready].sender is Side.SERVER else None
