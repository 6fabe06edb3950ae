import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(browser):
    """Opens a page, and afterwards checks that it asked for nothing and raised nothing."""
    trouble = []

    def open_page(path, size=None):
        page = browser.new_page(viewport=size)
        page.on(
            "request", lambda request: request.url == path.as_uri() or trouble.append(request.url)
        )
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    assert trouble == []
