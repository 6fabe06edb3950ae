"""docs/adopt.md, run command by command in an empty folder."""

import os
import re
import subprocess
from xml.etree import ElementTree

from support import BIN, ROOT, one

GUIDE = (ROOT / "docs/adopt.md").read_text()
# A line, with the here-document that it opens, if it does.
COMMAND = re.compile(r"[^\n]*<<'END'\n.*?\nEND$|[^\n]+", re.DOTALL | re.MULTILINE)


def test_each_command_does_what_the_guide_says(tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    published_orders = []

    for command in COMMAND.findall("".join(blocks)):
        done = subprocess.run(
            ["sh", "-c", command], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        stated = re.search(r"# exits (\d)", command)
        assert done.returncode == int(stated[1] if stated else 0), (
            command,
            done.stdout,
            done.stderr,
        )
        if command.startswith("vouch build"):
            published_orders += one(
                tmp_path / "warehouse/published.duckdb", "select count(*) from orders"
            )

    assert published_orders == ["1000", "1000", "100", "100"]
    reported = {
        case.get("name")
        for case in ElementTree.parse(tmp_path / "reports/vouch.xml").iter("testcase")
    }
    assert {"vouch build", "unique_orders_id"} <= reported
    for name in ("coverage_baseline.yml", ".github/workflows/vouch.yml", "warehouse/report.html"):
        assert name in GUIDE and (tmp_path / name).is_file()
