"""Power BI cannot run here, so its query of the data's age is followed step by step in SQL."""

import re

from support import ROOT, query, vouch

FOLDER = ROOT / "bi" / "power_bi"


def test_data_is_current_until_the_moment_that_the_report_gives(olist, tmp_path):
    steps = (FOLDER / "quality" / "data_freshness.pq").read_text()
    assert vouch("export", tmp_path, "--warehouse", olist / "warehouse").returncode == 0
    results, checks = (
        f"(select {columns} from '{tmp_path / file}')"
        for file, columns in re.findall(r'"/(\w+\.parquet)"\)\),\s+\{(.*?)\}', steps)
    )
    order = re.search(r"Table.Sort\(Ranked, \{(.*?)\}", steps)[1]

    ((_, until),) = query(
        None,
        f"""
        select kind <> 'source_fresh' as is_on_a_model, run_at - to_seconds(60 * observed) as current_until
        from {results} join {checks} using (check_name, relation)
        where limit_minutes is not null and observed is not null
        order by {order} limit 1
        """,
    )

    page = (olist / "warehouse" / "report.html").read_text()
    assert f"Data current until</dt><dd>{until.day} {until:%b %Y, %H:%M}" in page
    assert "MAX ( data_freshness[current_until] )" in (FOLDER / "measures.dax").read_text()
