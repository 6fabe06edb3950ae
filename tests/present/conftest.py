import shutil

import pytest
from playwright.sync_api import sync_playwright

from pages import MARKUP
from support import build, demo_delivery, read_rows, write_rows
from vouch.core.proofs import Proof
from vouch.core.report import Setting
from vouch.present.report.page import render
from vouch.quality.report import read_report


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

    def open_page(path, size=None, **options):
        page = browser.new_page(viewport=size, **options)
        page.on(
            "request", lambda request: request.url == path.as_uri() or trouble.append(request.url)
        )
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    assert trouble == []


@pytest.fixture(scope="session")
def healthy(once, demo_project):
    """The report of the demo, with one proof."""

    def fill(folder):
        proof = Proof("fct_orders_grain", "fct_orders", "proved", "fan_out in fct_orders")
        setting = Setting("demo.duckdb", is_published=True)
        page = render(read_report(demo_project / "demo.duckdb"), [proof], setting)
        (folder / "report.html").write_text(page)

    return once("healthy-report", fill) / "report.html"


@pytest.fixture(scope="session")
def stopped(once, published_olist):
    """After a good build, 39 prices are negative. One order's id is markup, and one has none."""

    def fill(folder):
        shutil.copytree(published_olist, folder, dirs_exist_ok=True)
        items = read_rows(folder / "data" / "order_items.csv")
        for line in items[100:138]:
            line["price"] = f"-{line['price']}"
        items[-20] |= {"order_id": MARKUP, "price": "-5.00"}
        items[-21] |= {"order_id": "", "product_id": "quarantined-secret"}
        write_rows(folder / "data" / "order_items.csv", items)
        build(
            folder / "warehouse", "--data", folder / "data", as_of="2026-09-22T06:00:00Z", exits=1
        )

    return once("stopped-report", fill) / "warehouse" / "report.html"


@pytest.fixture(scope="session")
def partial(once):
    """A first delivery of only the orders and their lines."""

    def fill(folder):
        data = demo_delivery("olist", folder / "data")
        for file in data.glob("*.csv"):
            if file.stem not in ("orders", "order_items"):
                file.unlink()
        build(folder / "warehouse", "--data", data, exits=1)

    return once("partial-report", fill) / "warehouse" / "report.html"


@pytest.fixture(scope="session")
def paused(once):
    """A first delivery of subscriptions, whose ARR doubles in each of seven quarters."""

    def fill(folder):
        rows = [
            {
                "subscription_id": f"S{n}",
                "account_id": f"A{n}",
                "start_date": f"{2024 + (n + 2) // 4}-{(n + 2) % 4 * 3 + 1:02}-05",
                "end_date": "",
                "mrr_amount": 100 * 2 ** max(n - 1, 0),
            }
            for n in range(8)
        ]
        write_rows(folder / "data" / "subscriptions.csv", rows)
        build(folder / "warehouse", "--data", folder / "data", exits=3)

    return once("paused-report", fill) / "warehouse" / "report.html"
