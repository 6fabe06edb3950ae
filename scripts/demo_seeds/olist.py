"""A clean Olist-shaped marketplace: fourteen months of steady growth."""

from datetime import datetime, timedelta
from random import Random

from demo_seeds.common import NOW, Row, Tables, money, months_ago
from demo_seeds.olist_anomalies import plant

ORDERS_A_MONTH = (30, 34, 38, 44, 50, 57, 65, 74, 85, 100, 104, 110, 115, 95)
PLACES = (
    ("01310", "sao paulo", "SP", -23.56, -46.65),
    ("04538", "sao paulo", "SP", -23.59, -46.68),
    ("13010", "campinas", "SP", -22.90, -47.06),
    ("20040", "rio de janeiro", "RJ", -22.90, -43.18),
    ("30130", "belo horizonte", "MG", -19.92, -43.94),
    ("40020", "salvador", "BA", -12.97, -38.51),
    ("50030", "recife", "PE", -8.06, -34.87),
    ("53990", "fernando de noronha", "PE", -3.85, -32.42),
    ("69005", "manaus", "AM", -3.13, -60.02),
    ("70040", "brasilia", "DF", -15.79, -47.88),
    ("80010", "curitiba", "PR", -25.43, -49.27),
    ("90010", "porto alegre", "RS", -30.03, -51.23),
)
CATEGORIES = {
    "cozinha": "kitchen",
    "esportes": "sports",
    "ferramentas": "tools",
    "jardim": "garden",
    "jogos": "games",
    "livros": "books",
}


def generate(random: Random) -> Tables:
    tables: Tables = {
        "orders": [],
        "order_items": [],
        "order_payments": [],
        "order_reviews": [],
        "customers": [],
        "products": [_product(random, number) for number in range(1, 41)],
        "sellers": [
            {"seller_id": f"seller-{number:02}", **_address("seller", random.choice(PLACES[:5]))}
            for number in range(1, 13)
        ],
        "geolocation": [_point(random, place) for place in PLACES for _ in range(4)],
        "product_category_name_translation": [
            {"product_category_name": portuguese, "product_category_name_english": english}
            for portuguese, english in CATEGORIES.items()
        ],
    }
    for age, count in zip(reversed(range(len(ORDERS_A_MONTH))), ORDERS_A_MONTH, strict=True):
        start, end = months_ago(age), min(months_ago(age - 1), NOW - timedelta(hours=8))
        for second in sorted(random.sample(range(int((end - start).total_seconds())), count)):
            _place_order(random, tables, start + timedelta(seconds=second))
    plant(tables)
    return tables | {"finance_ledger": _ledger(tables)}


def _ledger(tables: Tables) -> list[Row]:
    """What Finance booked for the last three closed months."""
    months = {
        row["order_id"]: f"{row['order_purchase_timestamp']:%Y-%m}" for row in tables["orders"]
    }
    lines = {(row["order_id"], row["order_item_id"]): row["price"] for row in tables["order_items"]}
    return [
        {
            "month": f"{month}-01",
            "revenue_brl": sum(
                price
                for (order_id, _), price in lines.items()
                if months.get(order_id) == month and not isinstance(price, str)
            ),
        }
        for month in (f"{months_ago(age):%Y-%m}" for age in (3, 2, 1))
    ]


def _address(prefix: str, place: tuple[str, str, str, float, float]) -> Row:
    return {
        f"{prefix}_zip_code_prefix": place[0],
        f"{prefix}_city": place[1],
        f"{prefix}_state": place[2],
    }


def _point(random: Random, place: tuple[str, str, str, float, float]) -> Row:
    return {
        **_address("geolocation", place),
        "geolocation_lat": round(place[3] + random.uniform(-0.01, 0.01), 5),
        "geolocation_lng": round(place[4] + random.uniform(-0.01, 0.01), 5),
    }


def _product(random: Random, number: int) -> Row:
    return {
        "product_id": f"product-{number:02}",
        "product_category_name": random.choice(list(CATEGORIES)),
        "product_name_lenght": random.randint(20, 60),
        "product_description_lenght": random.randint(100, 900),
        "product_photos_qty": random.randint(1, 5),
        "product_weight_g": random.randint(1, 60) * 50,
        **{f"product_{side}_cm": random.randint(5, 60) for side in ("length", "height", "width")},
    }


def _place_order(random: Random, tables: Tables, purchased: datetime) -> None:
    number = len(tables["orders"]) + 1
    order_id, customer_id = f"demo-{number:04}", f"customer-{number:04}"
    buyer = {
        "customer_unique_id": f"person-{number:04}",
        **_address("customer", random.choice(PLACES)),
    }
    if number > 20 and random.random() < 0.12:
        buyer = random.choice(tables["customers"])
    tables["customers"].append({"customer_id": customer_id} | buyer | {"customer_id": customer_id})

    order = {"order_id": order_id, "customer_id": customer_id, **_journey(random, purchased)}
    items = [
        {
            "order_id": order_id,
            "order_item_id": line + 1,
            "product_id": random.choice(tables["products"])["product_id"],
            "seller_id": random.choice(tables["sellers"])["seller_id"],
            "shipping_limit_date": purchased + timedelta(days=4),
            "price": money(random.randint(60, 180) * 100 - 10),
            "freight_value": money(random.randint(800, 3000)),
        }
        for line in range(random.choices((1, 2, 3), (86, 11, 3))[0])
    ]
    tables["orders"].append(order)
    tables["order_items"] += items
    tables["order_payments"] += _payments(random, items)
    delivered = order["order_delivered_customer_date"]
    if delivered and delivered < NOW - timedelta(days=3) and random.random() < 0.6:
        tables["order_reviews"].append(_review(random, order))


def _journey(random: Random, purchased: datetime) -> Row:
    approved = purchased + timedelta(minutes=random.randint(5, 400))
    shipped = approved + timedelta(hours=random.randint(12, 120))
    delivered = shipped + timedelta(hours=random.randint(48, 340))
    status = "delivered" if delivered < NOW else "shipped" if shipped < NOW else "processing"
    return {
        "order_status": status,
        "order_purchase_timestamp": purchased,
        "order_approved_at": approved,
        "order_delivered_carrier_date": shipped if shipped < NOW else None,
        "order_delivered_customer_date": delivered if delivered < NOW else None,
        "order_estimated_delivery_date": _midnight(purchased) + timedelta(days=16),
    }


def _payments(random: Random, items: list[Row]) -> list[Row]:
    due = sum(item["price"] + item["freight_value"] for item in items)
    method = random.choices(("credit_card", "boleto", "debit_card"), (76, 20, 4))[0]
    parts = [(method, due)]
    if random.random() < 0.05:
        parts = [("voucher", money(2000)), (method, due - 20)]
    return [
        {
            "order_id": items[0]["order_id"],
            "payment_sequential": position,
            "payment_type": kind,
            "payment_installments": random.randint(1, 6) if kind == "credit_card" else 1,
            "payment_value": value,
        }
        for position, (kind, value) in enumerate(parts, start=1)
    ]


def _review(random: Random, order: Row) -> Row:
    delivered = _midnight(order["order_delivered_customer_date"])
    is_late = delivered > order["order_estimated_delivery_date"]
    score = random.choices(range(1, 6), (45, 15, 15, 10, 15) if is_late else (6, 3, 8, 21, 62))[0]
    return {
        "review_id": order["order_id"].replace("demo", "review"),
        "order_id": order["order_id"],
        "review_score": score,
        "review_comment_title": None,
        "review_comment_message": "Atrasou, não gostei" if is_late and score < 3 else None,
        "review_creation_date": delivered + timedelta(days=1),
        "review_answer_timestamp": delivered + timedelta(hours=random.randint(30, 60)),
    }


def _midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0)
