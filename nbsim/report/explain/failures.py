"""What happened to a connection that failed, and what would help."""

from nbsim.radio.account import Wait
from nbsim.study.explain.choice import ranked
from nbsim.study.explain.explanation import Explanation
from nbsim.study.explain.story import Story

_SIGNAL = "a stronger signal"

# By cause: what happened, and a remedy beside the one for the longest wait.
_CAUSES = {
    "timeout": ("the device gave up at its time limit", "a longer devices.timeout_s"),
    "outage": ("the network went down", "nothing on the device, which connects again afterwards"),
    "random_access": ("the cell answered none of the device's calls for access", _SIGNAL),
    "access_timeout": ("its resends ran out before the cell had let the device in", _SIGNAL),
    "t300": ("the cell did not set up the connection in time", _SIGNAL),
    "radio_link_failure": ("one block could not be decoded, however often it was sent", _SIGNAL),
    "tcp_connect_timeout": ("TCP used up its tries to open the connection", "a more patient TCP"),
    "tcp_timeout": ("TCP used up its resends, with no answer", "a more patient TCP"),
    "resend_limit": ("a flight was resent to the limit, unanswered", "a longer handshake.timer"),
    "no_reply": ("a datagram was lost, and no timer sends it again", "a protocol that resends"),
}
_REMEDIES = {
    Wait.ACCESS: _SIGNAL,
    Wait.REPETITIONS: _SIGNAL,
    Wait.TIMERS: "a network that loses fewer packets",
    Wait.COMPUTING: "a faster processor or algorithm",
    Wait.BACKHAUL: "fewer round trips, as with resumption",
}


def what_happened(story: Story, cause: str) -> str:
    """The end of a sentence. A radio has its own words for its own causes."""
    if cause in _CAUSES:
        return f": {_CAUSES[cause][0]} ({cause})."
    return f" ({cause}). {story.plan.network.failures.get(cause, '')}".rstrip()


def what_would_help(explanation: Explanation, cause: str) -> str:
    story, longest = explanation.story, max(Wait, key=explanation.time_us.__getitem__)
    usual = _REMEDIES.get(longest, "fewer bytes, as with smaller algorithms or resumption")
    has_rivals = ranked(story.run)[1:] and story.account.spells(story.record.device)
    if not any(explanation.time_us.values()):  # it could not even begin
        usual = _SIGNAL
    elif longest in (Wait.QUEUE, Wait.ACCESS) and has_rivals:
        usual = "spreading the wake-ups (devices.start_spread_s)"
    remedies = [usual] * (cause != "outage") + [*_CAUSES.get(cause, ())[1:]]
    return f"What would help: {'; or '.join(dict.fromkeys(remedies))}."
