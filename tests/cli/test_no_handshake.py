"""Under `protocol: none`, every command times the application's exchange."""

import json
from pathlib import Path

import pytest

from nbsim.report.words import number
from tests.study.scenarios import saved

BARE = {
    "runs": 2,
    "sizes": "recorded",
    "handshake": {"protocol": "none"},
    "application": {"protocol": "udp", "request_bytes": 200, "response_bytes": 40},
}


@pytest.fixture
def bare(tmp_path):
    return saved(tmp_path, BARE)


def first_point(ran):
    return json.loads(ran.stdout)["points"][0]


def test_run_shows_the_exchange_and_its_bytes(cli, bare):
    table = cli("run", bare, "--out=out", "--jobs=1").stdout
    (point,) = json.loads(Path("out/summary.json").read_bytes())["points"]
    mean_s = number(point["exchange_s"]["mean"])
    assert table.startswith("Time to the last message")
    assert ["296", "2/2", mean_s] in [line.split()[:3] for line in table.splitlines()]
    assert f"The mean time is {mean_s} s" in Path("out/report.html").read_text(encoding="utf-8")
    assert Path("out/figure-1-mean-time-to-the-last-message.png").exists()


def test_advise_ranks_by_the_exchange(cli, bare):
    best = first_point(cli("advise", bare, "--json", "--jobs=1"))
    assert best["objective"]["mean"] == pytest.approx(best["exchange_s"]["mean"])
    assert best["timeout_s"] >= best["exchange_s"]["max"] > 0


@pytest.mark.parametrize("protocol", ["udp", "coap", "tcp", "mqtt"])
def test_explain_accounts_for_the_exchange(cli, bare, protocol):
    point = first_point(cli("explain", bare, "--json", f"--set=application.protocol={protocol}"))
    assert sum(point["time_us"].values()) == round(point["connection"]["exchange_s"] * 1e6) > 0
