"""The page and the lab, in a browser."""

import os
import socket
import subprocess
import sys
import time

import pytest

from nbsim.report.explain import grid, lab
from tests.study.explain.stories import story_of

WAIT_MS = 90_000


def picture_of(page):
    page.evaluate("new Promise(drawn => requestAnimationFrame(drawn))")
    return page.evaluate("document.querySelector('canvas').toDataURL()")


def test_the_grid_of_a_long_handshake_is_small_and_answers(cli, open_page, tmp_path):
    changes = ["devices.count=20", "devices.coverage=CE2", "handshake.signature=SLH-DSA-SHA2-128s"]
    flags = [f"--set={each}" for each in [*changes, "name=<script>alert(1)</script> $x$"]]
    assert cli("explain", "lesson-1", "--out", "out", *flags).exit_code == 0
    path = tmp_path / "out" / "report.html"
    assert path.stat().st_size < 5_000_000
    page = open_page(path.as_uri())
    assert page.inner_text("h1") == "<script>alert(1)</script> $x$"
    assert page.locator("h2").first.inner_text() == "Findings"

    canvas, named = page.locator("canvas"), set()
    for x in range(150, 900, 50):
        canvas.hover(position={"x": x, "y": 64})
        named.add(page.inner_text("#grid-hover"))
    assert any(each.startswith("Downlink block") and "repetitions" in each for each in named)

    def drag():
        canvas.drag_to(
            canvas, source_position={"x": 600, "y": 200}, target_position={"x": 300, "y": 200}
        )

    def play():
        window = page.inner_text("#grid-window")
        page.click("#grid-play")
        page.wait_for_function("w => document.getElementById('grid-window').value != w", arg=window)
        page.click("button:text('Pause')")

    seen = [(page.inner_text("#grid-window"), picture_of(page))]
    for act in (drag, lambda: page.click("#grid-in"), play, lambda: page.click("#grid-all")):
        act()
        seen.append((page.inner_text("#grid-window"), picture_of(page)))
    assert all(len(set(each)) == len(seen) for each in zip(*seen, strict=True))


def test_a_crowded_grid_says_what_it_leaves_out(monkeypatch):
    crowded = grid.grid_of(story_of(devices={"count": 5}))
    assert "left out" not in crowded.html()
    monkeypatch.setattr(grid, "MOST_SPANS", 300)
    assert "left out" in crowded.html()


@pytest.fixture
def lab_url(tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "nbsim", "lab", "--no-browser", f"--port={port}"]
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert any(str(port).encode() in line for line in server.stdout)
            for _ in range(300):  # the address is printed just before it is served
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def test_a_control_of_the_lab_changes_the_result(lab_url, open_page):
    page = open_page(lab_url)
    page.set_default_timeout(WAIT_MS)

    def shown():
        grid_data = page.frame_locator("iframe").locator("#grid-data").text_content()
        return page.get_by_text("The handshake takes").inner_text(), grid_data

    before = shown()
    assert "The most time" not in before[0]  # each finding is a paragraph of its own
    page.locator("select").nth(2).select_option("CE1")
    page.get_by_text("in CE1 at 154 dB").wait_for()
    page.get_by_text("coverage: CE1").wait_for()
    assert all(one != other for one, other in zip(before, shown(), strict=True))


def test_the_labs_yaml_gives_the_labs_result(cli, tmp_path):
    scenario = lab.scenario_yaml("ML-KEM-512", "Falcon-512", "CE0", 3, 256)
    (tmp_path / "lab.yaml").write_text(scenario)
    assert lab.view(scenario).sentences[0] in cli("explain", "lab.yaml").output


def test_the_lab_names_its_missing_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "marimo", None)
    result = cli("lab")
    assert (result.exit_code, "nbsim[lab]" in result.stderr) == (2, True)
