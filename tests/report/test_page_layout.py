"""A page that is handed on: printed, read on a phone, and free of its author's folders."""

import shutil

import pytest

import nbsim
from nbsim.config.models import DATA_FOLDER
from nbsim.report.figures.chart import line_style
from nbsim.report.figures.picture import told_apart

A4_TEXT_PX = 688  # 210 mm less the margins, at 96 to the inch
CLIPPED = """() => [...document.querySelectorAll('td, th, li, h1, figure')]
    .filter(each => each.getBoundingClientRect().right > innerWidth + 1
        || (each.tagName != 'FIGURE' && each.scrollWidth > each.clientWidth + 1))
    .map(each => each.textContent)"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("my secret project")
    chain = shutil.copy(DATA_FOLDER / "configs/water-meter-chain.pem", home)
    (home / "mine.yaml").write_text("based_on: nrf9160\n")
    overrides = {"sizes": "recorded", "runs": 1, "devices.count": 1, "handshake.chain": chain}
    overrides |= {"devices.model": home / "mine.yaml", "handshake.key_exchange": "ML-KEM-512"}
    nbsim.advise(nbsim.load_scenario("water-meter", overrides), out=home / "out", jobs=1)
    return home / "out"


def test_on_a4_nothing_is_clipped_and_folded_tables_are_open(folder, open_page):
    page = open_page((folder / "report.html").as_uri())
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_TEXT_PX, "height": 1000})
    assert page.evaluate(CLIPPED) == []
    shown = page.locator("details table").evaluate_all("all => all.map(t => t.checkVisibility())")
    assert shown and all(shown)


def test_on_a_phone_only_figures_scroll_and_they_say_so(folder, open_page):
    page = open_page((folder / "report.html").as_uri())
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert page.evaluate(CLIPPED) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("img").first.bounding_box()["width"] > 650
    assert page.get_by_text("Swipe the figure").first.is_visible()


def test_the_first_screen_has_the_answer_without_a_key(folder, open_page):
    page = open_page((folder / "report.html").as_uri())
    facts = page.locator("table.facts")
    assert facts.bounding_box()["y"] + facts.bounding_box()["height"] < 800
    text = page.locator("section").first.inner_text()
    for words in ("ML-KEM-512", "30 Wh", "every 6 hours", "15 years", "best case", "real networks"):
        assert words in text
    assert "_" not in text.partition("Where ")[0]


def test_it_holds_no_local_path(folder):
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "water-meter-chain.pem" in page
    assert "secret" not in page


def test_names_that_differ_in_their_middle_are_told_apart():
    name = "Basement meter, firmware 2.1, ML-KEM-{} with an ECDSA-P256 chain, coverage CE0"
    first, second = told_apart([name.format(512), name.format(768)], 24)
    assert "512" in first and "768" in second
    assert len(set(told_apart([f"{'あ' * 40}{n}{'あ' * 40}" for n in range(3)], 24))) == 3


def test_no_two_series_share_a_colour():
    assert len({line_style(index)["color"] for index in range(27)}) == 27
