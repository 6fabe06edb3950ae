"""Marts that declare nothing, over a shop that grows by 280 orders a week.

The table `feed` says which week it is, and which faults are switched on.
"""

SHOP = """
    create table feed as select 1 as week, '' as fault;
    create view shop_orders as
    select
        n as order_id,
        (n * n * 31 + n * 7) % 97 as customer_id,
        n % 8 as store_id,
        timestamp '2026-01-01' + n * interval '36 minutes' as ordered_at,
        (5 + (n * n * 7 + n * 13) % 211 * (1 + n % 3) / 4.0)::decimal(18, 2) as amount,
        'o-' || n as reference,
        (array['web', 'store', 'phone'])[n % 3 + 1] as channel,
        case when n % 4 = 0 then 'SAVE' end as coupon,
        week * 280 - n as age,
        n < (week - 1) * 280 as is_old,
        week,
        fault
    from generate_series(0, 9999) as numbers (n) cross join feed
    where n < week * 280
"""
_COLUMNS = ("order_id", "reference", "ordered_at", "amount", "channel", "coupon")
_NEWEST = "(select max(ordered_at) from shop_orders)"
_MONTH = "date_trunc('month', ordered_at)"


def orders(**values):
    """The orders, with other SQL for some columns, or with more columns."""
    columns = dict(zip(_COLUMNS, _COLUMNS, strict=True)) | values
    return f"select {', '.join(f'{v} as {name}' for name, v in columns.items())} from shop_orders"


def when(fault, condition, value, otherwise):
    return f"case when fault = '{fault}' and {condition} then {value} else {otherwise} end"


def keeping(fault, condition, **values):
    """The orders, of which a fault keeps only some."""
    return f"{orders(**values)} where fault <> '{fault}' or {condition}"


STATUS = "case when age < 150 then 'placed' when age < 400 then 'shipped' else 'done' end"
STAMP = "timestamp '2026-06-01' + (week * 9 + length(fault)) * interval '1 hour'"
CUSTOMERS = """select customer_id, count(*) as order_count, sum(amount) as lifetime_spend,
    max(ordered_at) as last_ordered_at, rank() over (order by sum(amount) desc) as spend_rank
    from shop_orders group by 1"""
ORDER = ["order_id"]

# Each model's SQL, and the columns that a test holds to be unique.
ORDINARY = {
    "statuses": (
        orders(status=STATUS, shipped_at="case when age >= 150 then ordered_at end", waited="age"),
        ORDER,
    ),
    "keyless_statuses": (orders(status=STATUS), None),
    "customers": (CUSTOMERS, ["customer_id"]),
    "keyless_customers": (CUSTOMERS, None),
    "running_total": (orders(total="sum(amount) over (order by order_id)"), ORDER),
    "renumbered": (orders(sk="row_number() over (order by amount, order_id)"), ["sk"]),
    "renumbered_unseen": (orders(sk="count(*) over (order by amount, order_id)"), ["sk"]),
    "stamped": (orders(built_at="{{ dbt.current_timestamp() }}"), None),
    "stamped_unseen": (orders(built_at=STAMP), None),
    "monthly": (
        f"select {_MONTH} as period, store_id, sum(amount) as revenue from shop_orders group by 1, 2",
        ["period", "store_id"],
    ),
    "one_total": ("select count(*) as order_count, sum(amount) as revenue from shop_orders", None),
    "last_week": (f"{orders()} where ordered_at > {_NEWEST} - interval '7 days'", ORDER),
    "last_four_weeks": (f"{orders()} where ordered_at > {_NEWEST} - interval '28 days'", None),
    "window_unseen": (f"{orders()} where age <= 420", ORDER),
    "open_orders": (f"select * from ({orders(status=STATUS)}) as o where status <> 'done'", ORDER),
    "top_ten": (f"{orders()} order by amount * order_id desc, order_id limit 10", ORDER),
    "float_noise": (orders(amount="amount::float8 * (1 + floor(week / 5) * 1e-15)"), ORDER),
    "scored_nightly": (orders(score="1000 + order_id % 9 + floor(week / 6)"), ORDER),
    "corrected": (orders(amount="amount + case when order_id < week then 1 else 0 end"), ORDER),
}


def amounts(fault, condition, factor):
    return orders(amount=when(fault, condition, f"amount * {factor}", "amount"))


# The same, and the start of the finding. An `early` fault meets the first publication alone.
INCIDENTS = {
    "early_cut": (keeping("early", "order_id % 10 = 0"), ORDER, "252 of 280 published rows are"),
    "early_cut_to_latest": (keeping("early", "age <= 56"), ORDER, "280 of 280 published rows are"),
    "early_loss": (keeping("early", "order_id % 5 > 0"), None, "At least 56 of 280 published"),
    "early_cut_stamped": (
        keeping("early", "order_id % 10 = 0", built_at=STAMP),
        None,
        "At least 252 of 280 published rows are gone",
    ),
    "early_emptied": (
        orders(channel=when("early", "is_old", "null", "channel")),
        ORDER,
        "`channel` was emptied in 280 of 280",
    ),
    "early_cents": (amounts("early", "is_old", 100), ORDER, "`amount` changed its scale in 280 "),
    "early_keyless_cents": (amounts("early", "true", 100), None, "`amount` of 560 new rows is ab"),
    "early_new_cents": (amounts("early", "not is_old", 100), ORDER, "`amount` of 280 new rows is"),
    "early_new_dollars": (amounts("early", "not is_old", 0.01), ORDER, "`amount` of 280 new rows"),
    "early_new_empty": (
        orders(channel=when("early", "not is_old", "null", "channel")),
        ORDER,
        "`channel` of 280 new rows is empty",
    ),
    "early_declared": (amounts("early", "is_old", 1.1), ORDER, "`amount` was rewritten in 280 "),
    "late_doubled": (amounts("late", "is_old", 2), ORDER, "`amount` was rewritten in 1,120 of"),
    "late_some_raised": (amounts("late", "order_id < 99", 1.1), ORDER, "`amount` was rewritten in"),
    "late_keyless_doubled": (
        orders(amount=when("late", "is_old", "amount * 2", "amount"), built_at=STAMP),
        None,
        "`amount` was rewritten in at least ",
    ),
    "late_daily_doubled": (
        f"""select (ordered_at - interval '6 hours')::date as period,
            sum({when("late", "is_old", "amount * 2", "amount")}) as revenue
            from shop_orders group by 1""",
        ["period"],
        "`revenue` was rewritten in 29 of 29",
    ),
    "late_renamed": (
        orders(channel=when("late", "channel = 'web' and is_old", "'Web'", "channel")),
        ORDER,
        "`channel` was rewritten in 374 of",
    ),
    "late_oldest_lost": (keeping("late", "order_id >= 280"), ORDER, "280 of 1,120 published rows"),
    "late_new_tenfold": (amounts("late", "not is_old", 10), ORDER, "`amount` of 280 new rows is"),
}
META = {"early_declared": {"money": "amount"}}
