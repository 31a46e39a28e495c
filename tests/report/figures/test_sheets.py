from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from nbsim.report.figures.sheets import draw_figures
from nbsim.scenario.report import ReportSettings
from tests.report.sweeps import SHAPES, grid


def words(picture):
    texts = ElementTree.fromstring(picture.svg).iterfind(".//{*}text")
    return ["".join(text.itertext()) for text in texts]


@pytest.mark.parametrize("shape", SHAPES)
def test_no_label_overlaps_another_or_leaves_the_figure(shape, monkeypatch):
    boxes, draw_text = [], Text.draw

    def note_text(text, renderer):
        draw_text(text, renderer)
        if text.get_visible() and text.get_text().strip():
            boxes.append((text.get_text(), text.get_window_extent(renderer)))

    def check(figure, *_, format, **__):
        if format == "png":
            FigureCanvasAgg(figure).draw()
            assert [(a, b) for (a, x), (b, y) in combinations(boxes, 2) if x.overlaps(y)] == []
            assert all(figure.bbox.count_contains(box.corners()) == 4 for _, box in boxes)

    monkeypatch.setattr(Text, "draw", note_text)
    monkeypatch.setattr(Figure, "savefig", check)
    draw_figures(SHAPES[shape], ReportSettings())
    assert any("(s)" in text for text, _ in boxes)


def test_failures_and_the_source_of_the_sizes_are_in_the_figure():
    (lines,) = draw_figures(SHAPES["failures"], ReportSettings())
    assert {"None finished at:", "hollow: some failed", "_large", "$huge$"} <= set(words(lines))
    assert "345 of 480 finished. Sizes: typed." in " ".join(words(lines))
    (bars,) = draw_figures(SHAPES["text axes"], ReportSettings())
    assert {"13.3 (12 failed)", "none finished"} <= set(words(bars))


def test_many_series_are_split_over_sheets_and_none_is_lost():
    cases = [f"case {number}" for number in range(9)]
    first, second = draw_figures(grid({"case": cases, "devices.count": [1, 2]}), ReportSettings())
    assert [word for word in words(first) + words(second) if word in cases] == cases
    assert second.title.endswith("(2 of 2)")


def test_a_scenario_picks_the_cases_the_axis_and_the_published_marks():
    points = grid({"case": ["one", "two"], "seed": [1, 2, 3], "devices.count": [5, 10]})
    report = ReportSettings(
        figures=[{"title": "Only two", "cases": ["two"], "against": "devices.count"}],
        published=[
            {"cases": ["two"], "at": {"devices.count": "5"}, "value": 9, "relation": "above"},
            {"cases": ["one"], "value": 9, "relation": "below"},
        ],
    )
    (picture,) = draw_figures(points, report)
    shown = set(words(picture))
    assert {"Only two", "two, seed 3", "Number of devices", "published: above this"} <= shown
    assert not {"one, seed 1", "published: below this"} & shown
