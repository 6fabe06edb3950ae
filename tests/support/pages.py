"""What the tests ask of a page in a browser."""

from axe_playwright_python.sync_playwright import Axe

MARKUP = "</td><script>document.title='x'</script><img src=//127.0.0.1:9/x>{{ 7 * 7 }}\"'"
# Whatever is shown and holds more than fits in it, or reaches past the window.
_CLIPPED = """() => [...document.querySelectorAll("main *")]
    .filter((e) => e.checkVisibility() && !e.closest("thead, select, input"))
    .filter((e) => e.getBoundingClientRect().right > innerWidth + 1
        || (e.matches("td, th, dd, p, h2, h3, code") && e.scrollWidth > e.clientWidth + 1 && e.clientWidth))
    .map((e) => e.outerHTML.slice(0, 120))"""


def window(width):
    return {"width": width, "height": 844 if width < 500 else 720}


def serious_violations(page):
    found = Axe().run(page).response["violations"]
    return [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def clipped(page):
    for summary in page.locator("summary:visible").all():
        summary.click()
    return page.evaluate(_CLIPPED)


def cells(page, rows):
    """The text of each cell of the rows that are shown."""
    return page.locator(f"{rows}:visible").evaluate_all(
        "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim()))"
    )
