"""The lab, as a student uses it."""

import re
import signal
import socket
import subprocess
import sys
import threading
import zipfile
from http.client import HTTPConnection
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from nbsim.report.lab import server

LONG_RUN = "?devices.coverage=CE2&handshake.signature=SLH-DSA-SHA2-256f&devices.count=100"


@pytest.fixture(scope="module")
def address():
    with ThreadingHTTPServer((server.HOST, 0), server.Handler) as lab:
        threading.Thread(target=lab.serve_forever, daemon=True).start()
        yield f"http://{server.HOST}:{lab.server_port}/"
        lab.shutdown()


@pytest.fixture
def page(address, open_page, capsys):
    opened = open_page(address)
    opened.set_default_timeout(90_000)
    yield settled(opened)
    assert "Traceback" not in capsys.readouterr().err


def settled(page):
    page.wait_for_selector("main.fresh")
    return page


def control(page, label):
    return page.get_by_label(label, exact=True)


def row(page, name):
    return page.locator("#summary tr", has_text=name).locator("td").all_inner_texts()


def assert_as_run_prints(cli, page):
    Path("lab.yaml").write_text(page.inner_text("#yaml"))
    printed = cli("run", "lab.yaml", "--jobs=1", "--set=report.figures=[]").output
    (size,), (mean,), (p95,) = (row(page, name) for name in ("flights", "mean", "p95"))
    assert re.search(rf"{size} +\d+/\d+ +{mean} +- +{p95} ", printed), printed
    return printed


def test_quick_changes_during_a_run_are_not_lost(cli, page):
    control(page, "Devices").fill("4")
    changes = {"Key exchange": "ML-KEM-768", "Signature": "ML-DSA-65", "Coverage": "CE1"}
    page.evaluate(
        """() => { window.states = []; document.addEventListener("input", () => states.push(
            [document.querySelector("main").className, document.querySelector("#download").href]
        )); }"""
    )
    for label, value in changes.items():
        control(page, label).select_option(value)
        page.wait_for_timeout(60)
    assert page.evaluate("states") == [["stale", ""]] * 3
    scenario = yaml.safe_load(settled(page).inner_text("#yaml"))
    assert scenario["devices"] == {"coverage": "CE1", "count": 4}
    assert {"ML-KEM-768", "ML-DSA-65"} <= set(scenario["handshake"].values())
    assert_as_run_prints(cli, page)


def test_a_long_run_shows_progress_and_a_new_choice_ends_it(address, page, monkeypatch):
    try_out, hung_up = server.try_out, threading.Event()

    def watched(*arguments):
        try:
            return try_out(*arguments)
        except ConnectionError:
            hung_up.set()
            raise

    monkeypatch.setattr(server, "try_out", watched)
    page.goto(address + LONG_RUN)
    expect(page.locator("#status")).to_contain_text("s simulated", timeout=60_000)
    assert page.locator("progress").is_visible()
    page.click("text=Start")
    assert hung_up.wait(30)
    assert "ECDSA-P256" in settled(page).inner_text("#yaml")


def test_the_verdict_counts_all_devices_and_any_can_be_followed(cli, address, page):
    page.goto(f"{address}?devices.count=20")
    ends = settled(page).locator("button.row > :last-child").all_inner_texts()
    times_s = sorted(float(each.removesuffix(" s")) for each in ends)
    control(page, "Deadline (s)").fill(deadline := f"{(times_s[11] + times_s[12]) / 2:g}")
    assert settled(page).inner_text("#summary strong") == f"12 of 20 within {deadline} s: not met"
    assert "12 of 20 handshakes meet" in assert_as_run_prints(cli, page)
    assert "queue: up to 8" in page.inner_text("#devices")
    page.get_by_label("Follow device 17").press("Enter")
    followed = settled(page).inner_text("#followed")
    assert f"takes {ends[16]}" in followed and "idle queue" in followed
    assert page.evaluate("document.activeElement.id") == "device-17"


def test_a_pinned_result_shares_the_scale_survives_a_reload_and_is_handed_in(
    page, open_page, tmp_path
):
    (before,) = row(page, "mean")
    page.click("text=Pin this result")
    control(page, "Signature").select_option("Falcon-512")
    shown = settled(page).inner_text("#result")
    pinned, now, ratio = row(page, "mean")
    assert pinned == before
    assert float(ratio[1:]) == pytest.approx(float(now) / float(pinned), rel=0.02)
    bars = page.locator(".bars > span:has-text('protocol gaps') + div > div").all()
    first, second = (
        bar.locator("i").bounding_box()["width"] / float(bar.inner_text().split()[0])
        for bar in bars
    )
    assert first == pytest.approx(second, rel=0.03)
    page.reload()
    assert settled(page).inner_text("#result") == shown

    with page.expect_download() as download:
        page.click("text=Download")
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path)
    assert (tmp_path / "scenario.yaml").read_text() == page.text_content("#yaml")
    assert "ECDSA-P256" in (tmp_path / "pinned.yaml").read_text()
    assert (tmp_path / "ladder.png").exists()
    handed_in = open_page((tmp_path / "report.html").as_uri())
    assert row(handed_in, "mean") == [pinned, now, ratio]
    captions = handed_in.locator("figure figcaption").all_inner_texts()
    assert len(captions) == 3 and all("Falcon-512" in each for each in captions)


def test_a_lesson_goes_from_a_prediction_to_its_answer_and_explains_its_terms(page):
    page.click("text=2. Post-quantum")
    assert not page.inner_text("#result")
    page.get_by_role("radio", name="The signature").check()
    page.click("text=Swap the signature too")
    assert control(settled(page), "Signature").input_value() == "ML-DSA-65"
    assert float(row(page, "flights")[2][1:]) > 5
    page.reload()
    assert page.get_by_role("radio", name="The signature").is_checked()
    page.click("#lesson-2 summary")
    page.locator("#lesson-2 .term", has_text="certificate").press("Enter")
    expect(page.locator("#meaning")).to_contain_text("vouches")


def test_wrong_values_are_named_as_text_and_leave_no_old_result(address, page):
    page.goto(f"{address}?handshake.signature=<b>x&<i>key=1&lesson=<b>&device=<b>&devices.count=2")
    assert "handshake.signature, <i>key." in settled(page).inner_text("#notice")
    assert "2 of 2" in page.inner_text("#summary")
    for typed in ("0", ""):
        control(page, "Devices").fill(typed)
        expect(page.locator("#status")).to_contain_text("Devices: give a number", timeout=60_000)
        assert not page.inner_text("#result")


def test_it_fits_a_projector_and_a_phone_and_controls_have_labels(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    page.click("text=3. The cellar")
    page.click("text=Go to CE1")
    for each in settled(page).locator("#summary table, .field:visible").all():
        expect(each).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    unlabelled = "(all) => all.filter((each) => !each.labels.length && !each.ariaLabel).length"
    assert page.locator("input, select").evaluate_all(unlabelled) == 0


def test_the_command_serves_loopback_alone_and_ends_quietly(cli):
    command = [sys.executable, "-m", "nbsim", "lab", "--no-browser"]
    with socket.create_server((server.HOST, 0)) as taken:
        port = taken.getsockname()[1]
        refused = cli("lab", f"--port={port}")
    assert (refused.exit_code, "cannot listen" in refused.stderr) == (2, True)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, f"--port={port}"], **pipes) as lab:
        try:
            assert f"http://127.0.0.1:{port}/" in lab.stdout.readline()
            for host, status in {f"localhost:{port}": 200, "elsewhere.example": 403}.items():
                connection = HTTPConnection(server.HOST, port, timeout=60)
                connection.request("GET", "/", headers={"Host": host})
                assert connection.getresponse().status == status
                connection.close()
            lab.send_signal(signal.SIGINT)
            assert (lab.communicate(timeout=60), lab.returncode) == (("", ""), 0)
        finally:
            lab.kill()
