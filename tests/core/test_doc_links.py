"""Every relative link in the docs leads to a file, and to a heading in it."""

import re

import pytest

from support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """The relative ones."""
    return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_resolves(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_a_broken_link_is_seen(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# `vouch.yml`, read\n[a](#vouchyml-read) [b](#gone) [c](gone.md) [d](https://x)"
    )

    assert [link for link in links(page) if not resolves(page, link)] == ["#gone", "gone.md"]


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= set(links(PAGES[0]))
