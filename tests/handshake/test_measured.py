"""108 handshakes of real OpenSSL, each predicted from its settings alone."""

import pytest
import yaml

from tests.handshake.support import DATA, handshake_of

CASES = yaml.safe_load((DATA / "measured.yaml").read_text())


@pytest.mark.parametrize("name", CASES)
def test_every_message_record_and_datagram_matches(name):
    case = CASES[name]
    handshake = handshake_of(case.get("ecdsa", ()), **case["handshake"])
    steps = handshake.exchange.steps
    flights = [", ".join(f"{each.name} {each.size_bytes}" for each in s.messages) for s in steps]
    records = [[record.size_bytes for record in step.records] for step in steps]

    if name.startswith("thesis") and case["handshake"]["stack"] == "openssl-1.1.1":
        # A random integer decides whether a ticket of 1.1.1 takes one more cipher block.
        assert set(records.pop()) == {239, 255} >= set(case["records"][-1])
        assert (flights[:-1], records) == (case["flights"][:-1], case["records"][:-1])
    else:
        assert (flights, records) == (case["flights"], case["records"])
    assert [list(s.datagrams_bytes) for s in steps if s.datagrams_bytes] == case.get(
        "datagrams", []
    )
    if "data" in case:
        assert handshake.framing.record("data", 100).size_bytes == case["data"]
    assert not handshake.is_estimate
    assert not any("Not used" in note for note in handshake.notes)


def test_none_of_the_cases_is_missing():
    assert len(CASES) == 108
