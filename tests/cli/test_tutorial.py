"""docs/tutorial.md, run command by command in an empty folder."""

import pytest

from guides import Reader
from support import ROOT, one

TUTORIAL = (ROOT / "docs/tutorial.md").read_text()


def test_each_command_prints_what_the_tutorial_quotes(tmp_path):
    published = tmp_path / "shop/warehouse/published.duckdb"
    days = []

    def note_the_published_days(command):
        if command.startswith("vouch build"):
            days.append(one(published, "select min(sold_on), max(sold_on) from marts.fct_sales"))

    Reader(tmp_path).follow(TUTORIAL, after_each=note_the_published_days)

    monday, tuesday = ("2025-03-01", "2025-04-14"), ("2025-03-01", "2025-04-15")
    assert days == [monday, monday, tuesday, tuesday, ("2025-03-02", "2025-04-16")]
    assert (tmp_path / "shop/warehouse/report.html").is_file()


@pytest.mark.parametrize(
    "page",
    [
        "```sh\nfalse\n```",
        "```sh\ntrue  # exits 3\n```",
        "```sh\necho 900 sales\n```\n```text\n920 sales\n```",
        "```sh\necho one; echo two\n```\n```text\ntwo\none\n```",
        "```sh\necho one\n```\n```sh\necho two\n```\n```text\none\n```",
    ],
)
def test_a_page_that_is_wrong_fails(tmp_path, page):
    with pytest.raises(AssertionError):
        Reader(tmp_path).follow(page)
