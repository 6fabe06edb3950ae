"""Plants a few of each anomaly of the public Olist set, and of each that the rules look for."""

from datetime import timedelta

from demo_seeds.common import Row, Tables, money


def plant(tables: Tables) -> None:
    _in_orders(tables)
    _in_items(tables)
    _in_payments(tables)
    _in_reviews(tables)
    _in_dimensions(tables)


def _rows(tables: Tables, table: str, number: int) -> list[Row]:
    return [row for row in tables[table] if row["order_id"] == f"demo-{number:04}"]


def _drop(tables: Tables, table: str, number: int) -> None:
    for row in _rows(tables, table, number):
        tables[table].remove(row)


def _in_orders(tables: Tables) -> None:
    orders = dict(enumerate(tables["orders"], start=1))
    # seeds/waivers.csv waives these two by key.
    for number in (310, 620):
        orders[number]["order_delivered_customer_date"] = None
    for number in (415, 705):
        order = orders[number]
        order["order_delivered_carrier_date"] = order["order_delivered_customer_date"] + timedelta(
            1
        )
    for number in (120, 350, 560):
        order = orders[number]
        order["order_approved_at"] = order["order_delivered_carrier_date"] + timedelta(hours=2)

    unsent = ("canceled", "unavailable", "created", "canceled", "invoiced", "approved")
    for number, status in zip((200, 400, 600, 650, 750, 800), unsent, strict=True):
        orders[number] |= {
            "order_status": status,
            "order_delivered_carrier_date": None,
            "order_delivered_customer_date": None,
        }
        _drop(tables, "order_reviews", number)
    for number in (200, 400, 600):
        _drop(tables, "order_items", number)

    # One person, two orders, the same second.
    orders[502]["order_purchase_timestamp"] = orders[501]["order_purchase_timestamp"]
    tables["customers"][501] = tables["customers"][500] | {"customer_id": "customer-0502"}
    tables["orders"].append(dict(orders[50]))


def _in_items(tables: Tables) -> None:
    def first_line(number: int) -> Row:
        return _rows(tables, "order_items", number)[0]

    first_line(150)["product_id"] = None
    first_line(530)["product_id"] = "product-99"
    first_line(540)["seller_id"] = "seller-99"
    first_line(550)["price"] = money(0)
    first_line(570)["price"] = "on request"
    tables["order_items"] += [
        first_line(580) | {"order_id": "demo-9999", "price": money(1990)},
        first_line(590) | {"order_id": None},
        dict(first_line(595)),
    ]


def _in_payments(tables: Tables) -> None:
    def last_payment(number: int) -> Row:
        return _rows(tables, "order_payments", number)[-1]

    _drop(tables, "order_payments", 30)
    for number, cents in ((100, 1250), (300, 730), (500, -415), (700, 1)):
        last_payment(number)["payment_value"] += money(cents)
    last_payment(250)["payment_installments"] = 0
    last_payment(200).update(payment_type="not_defined", payment_value=money(0))
    tables["order_payments"].append(
        last_payment(450)
        | {"payment_sequential": 3, "payment_type": "voucher", "payment_value": money(0)}
    )


def _in_reviews(tables: Tables) -> None:
    reviews = tables["order_reviews"]
    for position in (100, 200, 300):
        reviews[position + 1]["review_id"] = reviews[position]["review_id"]
    reviews += [
        reviews[150] | {"review_id": "review-9001", "review_score": 3},
        reviews[250] | {"review_id": "review-9002", "review_score": 4},
        dict(reviews[350]),
    ]


def _in_dimensions(tables: Tables) -> None:
    products, points = tables["products"], tables["geolocation"]
    for product in products[:2]:
        product["product_category_name"] = None
    products[2]["product_category_name"] = "aquarios"
    products[3] |= {f"product_{size}": None for size in ("weight_g", "length_cm", "width_cm")}
    products[4]["product_weight_g"] = 0

    for customer in tables["customers"][10:13]:
        customer["customer_zip_code_prefix"] = "07999"
    lisbon = {"geolocation_lat": 38.72, "geolocation_lng": -9.14}
    points += [
        dict(points[0]),
        points[0] | lisbon,
        points[0] | lisbon | {"geolocation_zip_code_prefix": "08999"},
        points[12] | {"geolocation_state": "MG"},
    ]
