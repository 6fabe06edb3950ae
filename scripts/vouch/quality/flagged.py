"""The accepted rows that break a rule: all of them counted, and the largest listed."""

from collections import defaultdict

from vouch.core.report import FlaggedGroup, FlaggedReason
from vouch.core.sql import Row
from vouch.quality.store import Store

MOST_ROWS = 3_000

# A quarantined row can break other rules too. It is not among the accepted ones.
_BROKEN = """
    select
        violations.*,
        checks.owner,
        row_number() over (partition by relation, check_name, row_key order by amount) as copy
    from quality.violations
    left join quality.checks using (check_name, relation)
    where violations.action <> 'quarantine' and not exists (
        select 1 from quality.violations as aside
        where aside.action = 'quarantine' and aside.relation = violations.relation
            and aside.row_key = violations.row_key and aside.row_key <> '(restricted)'
    )
"""
_REASONS = f"""
    select relation, action, reason, owner,
        count(distinct (row_key, copy)) as "rows", sum(abs(amount)) as amount
    from ({_BROKEN}) as broken
    group by relation, action, reason, owner
    order by action, sum(count(*)) over (partition by relation, action) desc, relation collate "C",
        amount desc nulls last, "rows" desc, reason collate "C", owner
"""
_ROWS = f"""
    with flagged as (
        select relation, action, row_key, max(amount) as amount,
            array_agg(distinct reason order by reason) as reasons,
            array_agg(distinct owner order by owner) as owners
        from ({_BROKEN}) as broken
        group by relation, action, row_key, copy
    ),
    ranked as (
        select *,
            count(*) over alike as group_rows,
            sum(abs(amount)) over alike as group_amount,
            row_number() over (
                alike order by abs(amount) desc nulls last, row_key collate "C"
            ) as place
        from flagged
        window alike as (partition by relation, action, reasons, owners)
    )
    -- Every group has its first row. Then the groups take turns, a flag ten for a note's one.
    select * from ranked
    order by case when action = 'flag' then place + 9 else 10 * place end, relation, reasons, owners
    limit $1 + (select count(*) from ranked where place = 1)
"""


def read_flagged_reasons(store: Store) -> list[FlaggedReason]:
    return [FlaggedReason(**row) for row in store.rows(_REASONS)]


def read_flagged_groups(store: Store) -> list[FlaggedGroup]:
    """Flags before notes."""
    shown: dict[tuple[str, str, tuple[str, ...], tuple[str, ...]], list[Row]] = defaultdict(list)
    for row in store.rows(_ROWS, MOST_ROWS):
        owners = tuple(filter(None, row["owners"]))
        shown[row["action"], row["relation"], tuple(row["reasons"]), owners].append(row)
    return [
        FlaggedGroup(
            relation,
            action,
            reasons,
            owners,
            rows[0]["group_rows"],
            rows[0]["group_amount"],
            [(row["row_key"], row["amount"]) for row in rows],
        )
        for (action, relation, reasons, owners), rows in sorted(shown.items())
    ]
