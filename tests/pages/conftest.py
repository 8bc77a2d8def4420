import shutil
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.pages.logs import write_page

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The address bar's pop-ups are web pages, which would take a quarter of the time. This option
    # replaces Playwright's own, so it repeats the features there that use the network or add waits.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,RenderDocument,PaintHolding,"
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate",
]
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture(scope="package")  # Playwright's event loop must not outlive these tests
def tab_on():
    """Returns a device's one tab. Tests share it, since opening a tab costs more than most do."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("there is no chromium on PATH; on Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield cache(
            lambda device: browser.new_page(
                offline=True, reduced_motion="reduce", **DEVICES[device]
            )
        )
        browser.close()


@pytest.fixture
def visit(tab_on, request):
    """Opens a file offline. The test fails if the page has an error or asks for anything else."""
    device = "phone" if "phone" in request.fixturenames else "desktop"
    page, trouble, opened = tab_on(device), [], set()
    page.set_viewport_size(DEVICES[device]["viewport"])
    page.emulate_media(color_scheme="light")
    listeners = {
        "pageerror": lambda error: trouble.append(error),
        "console": lambda message: trouble.append(message.text),
        "request": lambda asked: asked.url in opened or trouble.append(asked.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)

    def open_file(path):
        opened.add(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield open_file
    page.evaluate("0")  # a round trip, so that every event of this test has arrived
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert trouble == []


@pytest.fixture
def page_of(run, tmp_path, visit):
    """Writes a log's page with `replay --html` and opens it."""
    return lambda *args, **kwargs: visit(write_page(run, tmp_path, *args, **kwargs))


@pytest.fixture
def phone(page_of):
    """Like `page_of`, on a narrow touch screen."""
    return page_of
