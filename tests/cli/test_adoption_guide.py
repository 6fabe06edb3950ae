"""docs/adopt.md, run command by command in an empty folder."""

from xml.etree import ElementTree

from guides import Reader
from support import ROOT, one

GUIDE = (ROOT / "docs/adopt.md").read_text()


def test_each_command_does_what_the_guide_says(tmp_path):
    published_orders = []

    def count_orders(command):
        if command.startswith("vouch build"):
            published_orders.extend(
                one(tmp_path / "warehouse/published.duckdb", "select count(*) from orders")
            )

    Reader(tmp_path).follow(GUIDE, after_each=count_orders)

    assert published_orders == ["1000", "1000", "100", "100"]
    reported = {
        case.get("name")
        for case in ElementTree.parse(tmp_path / "reports/vouch.xml").iter("testcase")
    }
    assert {"vouch build", "unique_orders_id"} <= reported
    for name in ("coverage_baseline.yml", ".github/workflows/vouch.yml", "warehouse/report.html"):
        assert name in GUIDE and (tmp_path / name).is_file()
