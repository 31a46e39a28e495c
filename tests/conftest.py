import os
import shutil

import pytest
from click.testing import CliRunner

from nbsim.cli import main
from nbsim.core.errors import NbsimError
from nbsim.crypto.liboqs import start_liboqs
from nbsim.radio.ltem import link_adaptation as lte_m
from nbsim.radio.nbiot import link_adaptation as nb_iot


@pytest.fixture(autouse=True)
def fresh_link_tables():
    """They outlive a run, so one test's broken constant would reach the next test."""
    for radio in (lte_m, nb_iot):
        radio.make_profile.cache_clear()


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def invoke(*arguments):
        return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)

    return invoke


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. For one module at a time, since Playwright keeps an event loop running."""
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=chromium,
            chromium_sandbox=os.geteuid() != 0,  # Chromium has no sandbox for root
            args=["--disable-background-networking", "--disable-component-update"],
        )
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser):
    """Opens a URL. The test fails on an error, a dialog, or a request that leaves that address."""
    problems = []
    context = browser.new_context(viewport={"width": 1280, "height": 800})

    def open_url(url):
        def only_own(route):
            if route.request.url.startswith((url, "data:", "blob:")):
                route.continue_()
            else:
                problems.append(f"asked for {route.request.url}")
                route.abort()

        page = context.new_page()
        page.route("**/*", only_own)
        page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.goto(url)
        return page

    yield open_url
    context.close()
    assert not problems


@pytest.fixture(scope="session")
def liboqs():
    """A process with liboqs loaded. CI must run the live path, so there its absence fails."""
    try:
        process = start_liboqs(lambda notice: None, retry_build=False)
    except NbsimError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))
    yield process
    process.close()
