"""What the report says, read from the database. It never reads the quarantine's raw text."""

from pathlib import Path
from typing import Any

from vouch.core.errors import Refusal
from vouch.core.sql import Row, identifier
from vouch.engines.duckdb import (
    DatabaseError,
    connect,
    rows,
)

MOST_AUDIT_ROWS = 1_000
RUNS_SHOWN = 12

# Each is run if the tables in braces exist.
QUERIES = {
    "runs": f"from {{runs}} order by run_number desc limit {RUNS_SHOWN}",
    "last_passed": "from {runs} where verdict = 'passed' order by run_number desc limit 1",
    "totals": "from {totals} order by total_rows desc, relation",
    "ledger": "from {ledger} where received_rows > 0 order by source_table",
    "waivers": """
        select check_name, relation, waived_by, reason, expires_on, count(*) as findings
        from {waivers} where is_in_use group by all order by all""",
    "checks": f"""
        with recent as (from {{runs}} order by run_number desc limit {RUNS_SHOWN})
        select
            checks.* exclude (tier),
            max_by(results.tier, run_number) as tier,
            max_by(status, run_number) as status,
            arg_max_null(observed, run_number) as observed,
            any_value(latest.verdict) as verdict,
            max(recent.run_at) as run_at,
            list(if(status = 'fail' and results.tier = 'go', 'warn', status) order by run_number)
                as history
        from {{checks}} as checks
        join {{results}} as results using (check_name, relation)
        join recent using (run_id)
        join (select check_name, relation, verdict from {{latest_results}}) as latest
            using (check_name, relation)
        group by all
        order by relation, check_name""",
    "audit": f"""
        from (select violations.*, checks.owner, count(*) over () as all_rows
        from {{violations}} as violations
        left join {{checks}} as checks using (check_name, relation)
        where violations.action <> 'quarantine'
        -- Every reason gets its turn before any gets a second row, and flags come before notes.
        order by
            violations.action,
            row_number() over (
                partition by relation, check_name order by abs(amount) desc, row_key
            ),
            relation, check_name
        limit {MOST_AUDIT_ROWS})
        order by action, abs(amount) desc, relation, check_name, row_key""",
    "quarantine": f"""
        select relation, reason, list(quarantined_rows order by run_number) as trend
        from {{quarantine_trend}}
        where run_number > (select max(run_number) from {{runs}}) - {RUNS_SHOWN}
        group by all having max(quarantined_rows) > 0 order by all""",
    "months": """
        with reasons as (
            select date_trunc('month', purchased_at)::date as month, quality_issue_reason as reason,
                coalesce(sum(price_brl), 0) as amount
            from {fct_order_items} where not is_verified group by all
        )
        select
            month, is_complete, order_count, revenue_brl, verified_revenue_brl, at_risk_revenue_brl,
            list(struct_pack(reason, amount) order by amount desc, reason)
                filter (reason is not null) as reasons
        from {fct_revenue_monthly} left join reasons using (month)
        group by all order by month""",
    "arr": """
        select month, starting_arr, new_arr, expansion_arr, contraction_arr, churned_arr, ending_arr
        from {fct_arr_waterfall} order by month""",
}


def read_facts(database: Path, prefix: str) -> dict[str, Any]:
    """`prefix` starts the schemas' names, for a project whose target has a schema of its own."""
    with connect(database, read_only=True) as connection:
        tables = {
            row["table_name"]: identifier(row["table_schema"], row["table_name"])
            for layer in ("marts", "quality")
            for row in rows(
                connection, "from information_schema.tables where table_schema = ?", prefix + layer
            )
        }
        if "checks" not in tables:
            raise Refusal(
                f"{database} has no quality tables. Add the hook vouch.record_quality to the "
                "project, and run `dbt build`."
            )
        facts: dict[str, list[Row]] = {}
        for name, query in QUERIES.items():
            try:
                facts[name] = rows(connection, query.format_map(tables))
            except (KeyError, DatabaseError):
                # The domain has no data, or another project's mart only shares the name.
                if "{fct_" not in query:
                    raise
                facts[name] = []
    return facts | {"violations_table": tables["violations"].replace('"', "")}
