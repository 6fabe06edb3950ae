"""Seeded tables whose laws and accidents are known, for the tests of `vouch suggest`."""

import random
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

from vouch.core.sql import identifier, literal

NOW = datetime(2026, 9, 21, tzinfo=UTC)
AWKWARD = ["{{ x }}", "it's", "no", "007", "ref('a')", "a: b, #c", "back\\slash", "{% y", 'é"']
"""Text that YAML, Jinja or SQL would each like to read as something else."""
_TYPES = {
    bool: "boolean",
    int: "integer",
    float: "double precision",
    Decimal: "decimal(12, 2)",
    date: "date",
    datetime: "timestamp",
    str: "text",
}


def creating(name, rows):
    """SQL for either engine that makes a table of the rows."""
    kinds = {c: next(type(row[c]) for row in rows if row[c] is not None) for c in rows[0]}
    columns = ", ".join(f"{identifier(column)} {_TYPES[kind]}" for column, kind in kinds.items())
    return f"drop table if exists {name}; create table {name} ({columns}); {inserting(name, rows)}"


def inserting(name, rows):
    values = (", ".join("null" if v is None else literal(v) for v in row.values()) for row in rows)
    return f"insert into {name} values ({'), ('.join(values)})"


def shop(seed, days):
    """A shop that grows. With the same seed, more days give the same rows and later ones."""
    chance = random.Random(seed)
    customers, orders, lines = [], [], []
    for day in range(days):
        today = date(2024, 3, 1) + timedelta(day)
        customers.append(_customer(chance, len(customers) + 1, today))
        for _ in range(2 + day // 100):
            orders.append(_order(chance, len(orders) + 1, today, len(customers)))
            lines += [_line(chance, orders[-1], n + 1, day) for n in range(chance.randint(1, 4))]
    return {"customers": customers, "orders": orders, "order_lines": lines}


def _customer(chance, number, today):
    return {
        "customer_id": number,
        "email": f"person{number}@example.org",
        "city": f"town_{chance.randint(0, 2 + number // 90)}",
        "gender": chance.choice(["female", "male"]),
        "looked_after": chance.choice(["Ada Lovelace", "Alan Turing", "Grace Hopper"]),
        "birth_date": date(1950, 1, 1) + timedelta(chance.randrange(20_000)),
        "signed_up_on": today,
    }


def _order(chance, number, today, customers):
    status = chance.choices(["won", "lost", "open"], [5, 3, 2])[0]
    placed = datetime.fromisoformat(str(today)) + timedelta(seconds=chance.randrange(86_400))
    net = Decimal(int(chance.lognormvariate(8, 1.2) * (1 + number / 500))) / 100
    tax = round(net * Decimal("0.2" if number < 900 else "0.23"), 2)
    return {
        "order_id": f"SO-{number}",
        "customer_id": chance.randint(1, customers),
        "status": status,
        "placed_at": placed,
        "closed_at": None if status == "open" else placed + timedelta(hours=chance.randint(1, 900)),
        "net": net,
        "tax": tax,
        "total": net + tax,
        "boxes": chance.randint(1, 5),
    }


def _line(chance, order, number, day):
    quantity, price = chance.randint(1, 6), Decimal(chance.randint(300, 2000)) / 100
    return {
        "order_id": order["order_id"],
        "line_no": number,
        "flavour": f"flavour {chance.randint(0, 1 + day // 30)}",
        "quantity": quantity,
        "unit_price": price,
        "amount": quantity * price,
    }
