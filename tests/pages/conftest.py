import shutil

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
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive these tests
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("there is no chromium on PATH; on Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, request):
    """Opens a file offline. The test fails if the page has an error or asks for anything else."""
    device = PHONE if "phone" in request.fixturenames else {}
    context = browser.new_context(offline=True, reduced_motion="reduce", **device)
    page, trouble, opened = context.new_page(), [], set()
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda asked: asked.url in opened or trouble.append(asked.url))

    def open_file(path):
        opened.add(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield open_file
    context.close()
    assert trouble == []


@pytest.fixture
def page_of(run, tmp_path, visit):
    """Writes a log's page with `replay --html` and opens it."""
    return lambda *args, **kwargs: visit(write_page(run, tmp_path, *args, **kwargs))


@pytest.fixture
def phone(page_of):
    """Like `page_of`, on a narrow touch screen."""
    return page_of
