"""The bytes and the ladder of connections small enough to count."""

from nbsim.core.steps import Side
from nbsim.radio.account import Content
from nbsim.study.explain.bytes_carried import bytes_carried
from nbsim.study.explain.ladder import folded, ladder
from tests.study.explain.stories import story_of


def carried(story, sender):
    return {content: size for content, size in bytes_carried(story, sender).items() if size}


def test_typed_flights_are_not_called_framing():
    story = story_of(link={"frame_overhead_bytes": 14}, handshake={"flights_bytes": [20, 30]})
    packets = story.record.uplink_packets
    assert carried(story, Side.CLIENT) == {
        Content.UNNAMED: 20,
        Content.HEADERS: 60 + 52 * (packets - 1),
        Content.LINK_HEADERS: 14 * packets,
    }


def test_a_finished_connection_leaves_no_byte_unexplained():
    story = story_of(
        handshake={"key_exchange": "ML-KEM-768", "signature": "ML-DSA-44"},
        application={"protocol": "mqtt", "request_bytes": 200},
    )
    up, down = (carried(story, sender) for sender in (Side.CLIENT, Side.SERVER))
    assert (up[Content.KEY_SHARES], down[Content.KEY_SHARES]) == (1184, 1088)
    assert (down[Content.SIGNATURES], up[Content.APPLICATION]) == (2420, 200)
    assert Content.UNFINISHED not in up | down


def test_a_flight_that_is_cut_off_is_shown_as_such():
    story = story_of(devices={"timeout_s": 3}, handshake={"signature": "ML-DSA-87"})
    down = carried(story, Side.SERVER)
    assert story.record.failure == "timeout"
    assert down[Content.UNFINISHED] > 1000
    assert Content.CERTIFICATES not in down
    assert any(rung.arrived_us is None for rung in ladder(story))


def test_the_ladder_opens_with_access_and_names_the_messages_of_each_segment():
    classical = {"key_exchange": "X25519", "signature": "ECDSA-P256"}
    rungs = ladder(story_of(devices={"coupling_loss_db": 110}, handshake=classical))
    assert [rung.names[0] for rung in rungs[:7]] == [
        "preamble",
        "random access response",
        "RRC Request",
        "RRC Setup",
        "RRC Setup Complete",
        "SYN",
        "SYN-ACK",
    ]
    assert [rung.names for rung in rungs if rung.kind == "radio"][-1] == ("RRC Release",)
    flight = [rung.names for rung in rungs if rung.step == 1 and not rung.resent]
    assert (flight[0][0], flight[1], flight[-1][-1]) == (
        "ServerHello",
        ("Certificate",),
        "Finished",
    )


def test_folding_keeps_each_flight_whole():
    story = story_of(handshake={"protocol": "dtls1.3", "signature": "ML-DSA-65"})
    rungs = [rung for rung in folded(ladder(story)) if rung.kind == "data" and not rung.resent]
    assert tuple(rung.payload_bytes for rung in rungs) == story.group.handshake.flights_bytes


def test_only_the_first_of_several_connections_is_read():
    story = story_of(devices={"timeout_s": 1, "retries": 2, "retry_backoff_s": 0})
    assert len(story.run.connections) == 3
    assert [rung.names for rung in ladder(story)].count(("RRC Setup",)) == 1
