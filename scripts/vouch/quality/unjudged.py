"""What the comparison with the last publication could not judge."""

from pathlib import Path

from vouch.quality.store import open_store

_REASONS = """
    select finding_value as reason, list(distinct relation order by relation) as models
    from quarantine.findings
    inner join quality.checks using (check_name, relation)
    where findings.status = 'no_data' and checks.kind in ('rows_kept', 'values_kept')
    group by finding_value
    order by len(models) desc, finding_value
"""


def read_unjudged(work: Path) -> dict[str, list[str]]:
    """The models to which each reason applies."""
    with open_store(work) as store:
        return {row["reason"]: row["models"] for row in store.rows(_REASONS)}
