"""The page of an explanation, in a browser."""

import pytest
from matplotlib.figure import Figure

from nbsim.report.explain import grid
from nbsim.report.explain.grid_figure import draw_grid
from tests.study.explain.stories import story_of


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
def page(open_page, tmp_path):
    """A busy carrier."""
    path = tmp_path / "grid.html"
    html = grid.grid_of(story_of(devices={"count": 12})).html()
    path.write_text(f"<!doctype html><meta charset=utf-8>{html}", encoding="utf-8")
    return open_page(path.as_uri())


def window_s(page):
    start, stop = map(float, page.inner_text("#grid-window").removesuffix(" s").split(" to "))
    return start, stop - start


def test_the_grid_works_by_keyboard(page):
    start_s, width_s = window_s(page)
    page.locator("canvas").press("ArrowRight")
    assert window_s(page) == pytest.approx((start_s + width_s / 4, width_s), abs=0.002)
    page.keyboard.press("+")
    assert window_s(page)[1] == pytest.approx(width_s / 2, abs=0.002)
    named = []
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
        named.append(page.inner_text("#grid-hover"))
    assert named[0] == named[2] != named[1] and all("kHz" in each for each in named)


def test_the_grid_works_by_touch_and_its_axis_names_nothing(page):
    session, box = page.context.new_cdp_session(page), page.locator("canvas").bounding_box()

    def touch(kind, *xs, y=300):
        points = [{"x": box["x"] + x, "y": box["y"] + y, "id": n} for n, x in enumerate(xs)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def tapped(x, y):
        touch("Start", x, y=y)
        touch("End")
        return page.inner_text("#grid-hover")

    assert any("kHz" in tapped(x, 360) for x in range(200, 1200, 100))
    assert not any("kHz" in tapped(30, y) for y in range(30, 370, 40))
    width_s = window_s(page)[1]
    touch("Start", 500, 600)
    for apart in (25, 50, 75, 100):
        touch("Move", 500 - apart, 600 + apart)
    touch("End")
    picture_of(page)
    assert window_s(page)[1] == pytest.approx(width_s / 3, rel=0.1)


def test_a_label_lies_on_its_own_block_and_never_in_its_pause():
    crowded = grid.grid_of(story_of(devices={"count": 12, "coverage": "CE1"}))
    figure = Figure()
    draw_grid(figure, crowded)
    uplink = [mark for mark in crowded.within(crowded.close_up_ms()) if not mark.is_downlink]
    assert figure.axes[1].texts and any(len(mark.spans_ms) > 1 for mark in uplink)
    for text in figure.axes[1].texts:
        own = [mark for mark in uplink if str(mark.devices[0]) == text.get_text().split()[0]]
        x = text.get_position()[0]
        assert any(start < x < stop for mark in own for start, stop in crowded.spans_ms(mark))
