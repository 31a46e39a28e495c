"""One report over MQTT 3.1.1: connect, publish, disconnect."""

from itertools import groupby

from nbsim.application.settings import ApplicationSettings
from nbsim.application.turns import Turn, payload
from nbsim.core.steps import Message, Side

_ACKNOWLEDGEMENTS = {0: (), 1: ("PUBACK",), 2: ("PUBREC", "PUBREL", "PUBCOMP")}  # section 4.3


def mqtt_turns(settings: ApplicationSettings, is_open: bool = False) -> list[Turn]:
    """The response is a message on a subscription that the broker has kept."""
    connect = _packet("CONNECT", 12 + len(settings.client_id.encode()) + _login_bytes(settings))
    packets = [] if is_open else [(Side.CLIENT, connect), (Side.SERVER, _packet("CONNACK", 2))]
    packets += _publication(Side.CLIENT, settings.request_bytes, settings)
    if settings.response_bytes:
        packets += _publication(Side.SERVER, settings.response_bytes, settings)
    if settings.policy != "stay_connected":
        packets.append((Side.CLIENT, _packet("DISCONNECT", 0)))
    runs = groupby(packets, key=lambda packet: packet[0])
    return [Turn(sender, tuple(message for _, message in run)) for sender, run in runs]


def _login_bytes(settings: ApplicationSettings) -> int:
    """Each field has a length of 2 bytes, and a password needs a user name (section 3.1.2.9)."""
    if settings.password_bytes:
        return 2 + settings.username_bytes + 2 + settings.password_bytes
    return settings.username_bytes and 2 + settings.username_bytes


def _publication(
    sender: Side, payload_bytes: int, settings: ApplicationSettings
) -> list[tuple[Side, Message]]:
    packet_id_bytes = 2 if settings.qos else 0
    variable_bytes = 2 + len(settings.topic.encode()) + packet_id_bytes
    packets = [(sender, _packet("PUBLISH", variable_bytes, payload_bytes))]
    for name in _ACKNOWLEDGEMENTS[settings.qos]:
        packets.append((packets[-1][0].peer, _packet(name, packet_id_bytes)))
    return packets


def _packet(name: str, variable_bytes: int, payload_bytes: int = 0) -> Message:
    remaining_bits = (variable_bytes + payload_bytes).bit_length()
    length_bytes = max(1, -(-remaining_bits // 7))  # section 2.2.3
    return payload(name, payload_bytes, 1 + length_bytes + variable_bytes)
