"""One batch of thirteen sales, three of them bad, and the customers that they name."""

from random import Random

from demo_seeds.common import Tables

SALES = """
    event_id order_id line_id customer_id product_id channel quantity amount_usd cost_usd event_at
    SALE-O1001-1           O1001 1 C001 P100 web    1  100.00  60.00 2026-09-18T09:15:00Z
    SALE-O1001-2           O1001 2 C001 P200 web    1   25.00  10.00 2026-09-18T09:15:00Z
    SALE-O1002-1           O1002 1 C002 P300 mobile 1  190.00 125.00 2026-09-18T14:00:00Z
    SALE-O1003-1           O1003 1 C001 P400 store  1  100.00  60.00 2026-09-19T11:30:00Z
    SALE-O1003-2           O1003 2 C001 P200 store  2   50.00  20.00 2026-09-19T11:30:00Z
    SALE-O1004-1           O1004 1 C003 P500 web    1   75.00  45.00 2026-09-19T16:45:00Z
    SALE-O1005-1           O1005 1 C004 P100 mobile 1  100.00  60.00 2026-09-20T08:05:00Z
    SALE-O1006-1           O1006 1 C002 P600 store  2   80.00  55.00 2026-09-20T12:20:00Z
    SALE-O1007-1           O1007 1 C005 P500 web    1   75.00  50.00 2026-09-20T19:40:00Z
    SALE-O1008-1           O1008 1 C003 P200 mobile 1   25.00  10.00 2026-09-21T07:10:00Z
    SALE-O1008-1           O1008 1 C003 P200 mobile 1   25.00  10.00 2026-09-21T07:10:00Z
    SALE-CONFLICT-O1003-2  O1003 2 C001 P600 store  1   40.00  27.50 2026-09-19T11:30:00Z
    SALE-BAD-1             O1009 1 C999 P100 fax   -1 -100.00 -60.00 2026-09-20T21:00:00Z
"""
CUSTOMERS = """
    customer_id email_address    customer_type valid_from
    C001        c001@example.com individual    2026-01-01T00:00:00Z
    C001        c001@example.com business      2026-09-19T00:00:00Z
    C002        c002@example.com business      2026-02-01T00:00:00Z
    C003        -                individual    2026-03-01T00:00:00Z
    C004        c004@example.com reseller      2026-04-01T00:00:00Z
    C005        c005@example.com individual    2026-05-01T00:00:00Z
    C005        c005@example.org individual    2026-05-01T00:00:00Z
"""
# Nobody has approved it, so the conflicting sale stays in quarantine.
CORRECTIONS = """
    event_id              approved_by reason
    SALE-CONFLICT-O1003-2 -           mis-scanned
"""


def generate(_: Random) -> Tables:
    tables = {}
    for name, text in {"sales": SALES, "customers": CUSTOMERS, "corrections": CORRECTIONS}.items():
        header, *lines = (line.split() for line in text.strip().splitlines())
        tables[f"atlasmart_{name}"] = [
            {
                column: None if cell == "-" else cell
                for column, cell in zip(header, line, strict=True)
            }
            for line in lines
        ]
    return tables
