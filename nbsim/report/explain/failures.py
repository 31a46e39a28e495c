"""What happened to a connection that failed, and what would help."""

from nbsim.radio.account import Wait

_SIGNAL = "a stronger signal"
_SPREAD = "spreading the wake-ups (devices.start_spread_s)"
_BYTES = "fewer bytes, as with smaller algorithms or resumption"

# By cause: what happened, and a remedy beside the one for the longest wait.
_CAUSES = {
    "timeout": ("the device gave up at its time limit", "a longer devices.timeout_s"),
    "outage": ("the network went down", ""),
    "random_access": ("the cell answered none of the device's calls for access", _SIGNAL),
    "access_timeout": ("its resends ran out before the cell had let the device in", _SIGNAL),
    "radio_link_failure": ("one block could not be decoded, however often it was sent", _SIGNAL),
    "tcp_connect_timeout": ("TCP used up its tries to open the connection", "a more patient TCP"),
    "tcp_timeout": ("TCP used up its resends, with no answer", "a more patient TCP"),
    "resend_limit": ("a flight was resent to the limit, unanswered", "a longer handshake.timer"),
    "no_reply": ("a datagram was lost, and no timer sends it again", "a protocol that resends"),
}
_REMEDIES = {
    Wait.QUEUE: _SPREAD,
    Wait.ACCESS: _SPREAD,
    Wait.REPETITIONS: _SIGNAL,
    Wait.TIMERS: "a network that loses fewer packets",
    Wait.COMPUTING: "a faster processor or algorithm",
    Wait.BACKHAUL: "fewer round trips, as with resumption",
}


def what_happened(cause: str) -> str:
    return f"{_CAUSES[cause][0]} ({cause})" if cause in _CAUSES else cause


def what_would_help(cause: str, longest_wait: Wait, is_alone: bool) -> str:
    if cause == "outage":
        return "Nothing on the device prevents that. It connects afresh once the network is back."
    remedies = dict.fromkeys([_REMEDIES.get(longest_wait, _BYTES), *_CAUSES.get(cause, ())[1:]])
    apt = [each for each in remedies if not (is_alone and each == _SPREAD)]
    return f"What would help: {'; or '.join(apt or [_SIGNAL])}."
