"""Six months of sales opportunities, with one of each fault among the won ones."""

from datetime import timedelta
from random import Random

from demo_seeds.common import Row, Tables, money, months_ago

STAGES = ["Closed Won"] * 10 + ["Closed Lost"] * 4 + ["Negotiation", "Prospecting"]


def generate(random: Random) -> Tables:
    rows: list[Row] = []
    for age in reversed(range(6)):
        for stage in STAGES:
            day = months_ago(age).date() + timedelta(days=random.randint(0, 18))
            amount = money(random.randint(80, 120) * 10_000)
            in_salesforce = random.random() < 0.7
            rows.append(
                {
                    "opportunity_id": f"opportunity-{len(rows) + 1:03}",
                    "stage": stage,
                    "close_date": day if stage.startswith("Closed") else None,
                    "amount": amount,
                    "type": random.choice(["New Business", "Renewal"]),
                    "acv": amount,
                    "start_date": day,
                    "end_date": day + timedelta(days=365),
                    "source_system": "Salesforce" if in_salesforce else "Manual",
                    "sf_id": f"sf-{len(rows) + 1:03}" if in_salesforce else None,
                }
            )

    won = [row for row in rows if row["stage"] == "Closed Won"]
    won[5]["amount"] = money(0)
    won[15] |= {"type": "New Business", "acv": None}
    won[25]["end_date"] = won[25]["start_date"]
    won[35] |= {"source_system": "Salesforce", "sf_id": None}
    rows += [dict(won[45]), won[55] | {"opportunity_id": "opportunity-999", "stage": "Verbal Yes"}]
    return {"opportunities": rows}
