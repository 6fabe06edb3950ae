"""The report can be read at any width, in the dark, with assistive tools and on paper."""

import io

import pytest
from pypdf import PdfReader

from pages import clipped, serious_violations, window

STATES = ["healthy", "stopped", "paused", "partial"]


@pytest.mark.parametrize("width", [390, 720, 1280])
@pytest.mark.parametrize("state", STATES)
def test_nothing_is_clipped(visit, request, state, width):
    page = visit(request.getfixturevalue(state), window(width))

    assert clipped(page) == []


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("state", STATES)
def test_the_first_screen_holds_the_answer(visit, request, state, width):
    page = visit(request.getfixturevalue(state), window(width))

    for part in page.locator("#verdict, #totals, #clocks, #changed, #not-checked").all():
        box = part.bounding_box()
        assert box["y"] + box["height"] <= window(width)["height"], part.get_attribute("id")


def test_a_phone_shows_the_remedies_and_the_ledgers_figures(visit, stopped):
    page = visit(stopped, window(390))

    received = page.locator("#fates tr", has_text="order_items").locator("td").first
    assert page.locator(".finding >> text=To do:").first.is_visible()
    assert received.is_visible()
    assert received.get_attribute("data-heading") == "Received"


@pytest.mark.parametrize(
    ("state", "width", "scheme"),
    [
        ("healthy", 1280, "light"),
        ("stopped", 1280, "dark"),
        ("stopped", 390, "light"),
        ("paused", 390, "dark"),
        ("partial", 1280, "light"),
    ],
)
def test_axe_finds_nothing_serious(visit, request, state, width, scheme):
    page = visit(request.getfixturevalue(state), window(width), color_scheme=scheme)

    assert serious_violations(page) == []


def test_the_dark_theme_follows_the_reader_but_not_onto_paper(visit, healthy):
    page = visit(healthy, color_scheme="dark")
    ink = "getComputedStyle(document.body).color"

    on_screen = page.evaluate(ink)
    page.emulate_media(media="print")

    assert (on_screen, page.evaluate(ink)) == ("rgb(230, 235, 240)", "rgb(27, 37, 48)")


def printed(page):
    pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    return [" ".join(sheet.extract_text().split()) for sheet in pages]


def test_it_prints_as_a_few_pages_to_sign_whatever_is_filtered(visit, healthy):
    page = visit(healthy)
    unfiltered = printed(page)

    page.select_option("#checks [name=status]", "Waived")
    page.fill("#flagged input", "demo-0570")

    assert printed(page) == unfiltered
    assert len(unfiltered) <= 7
    assert "137,287.40" in unfiltered[0]
    assert "No month" in " ".join(unfiltered)
    assert "Name Signature Date" in unfiltered[-1]


@pytest.mark.parametrize("state", ["healthy", "stopped"])
def test_nothing_is_clipped_on_paper(visit, request, state):
    # A4 less its margins.
    page = visit(request.getfixturevalue(state), {"width": 703, "height": 1000})
    page.emulate_media(media="print")

    assert clipped(page) == []


def test_every_printed_page_of_a_held_build_says_that_it_is_not_published(visit, stopped):
    pages = printed(visit(stopped))

    assert all("UTC. Not published" in sheet for sheet in pages)
    assert "not for signature" in pages[-1]
