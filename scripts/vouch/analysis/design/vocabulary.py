"""What a column's or a table's name suggests about its meaning."""

from collections.abc import Iterable

from vouch.analysis.suggest import names

_LABELS = names.IDENTIFIER | names.any_of(
    "ids zip zipcode postcode postal plz cep prefix phone telephone tel telefon telefone mobile "
    "fax ssn iban ean upc isbn gtin barcode version account center centre nummer numero codigo"
)
_MONEY = names.any_of(
    "amount amt price cost costs revenue profit spend mrr arr acv fee fees salary wage wages "
    "balance subtotal budget income expense expenses fare refund debit turnover commission rent "
    "payout deposit cogs gmv ltv cents usd eur gbp brl cad aud chf jpy inr betrag preis umsatz "
    "kosten summe valor preco precio importe monto costo custo montant prix importo prezzo bedrag "
    "money cash earnings takings gebuhr gehalt miete saldo frais tarif tarifa salario receita"
)
_MONEY_IF_LAST = names.any_of(
    "total value sales net gross tax vat paid payment charge charges charged credit freight "
    "shipping discount tip tips premium spent due pay bonus donation billed netto brutto "
    "fine fines penalty principal interest toll surcharge rebate dues owed invoiced payable"
)
_COUNTS = names.any_of(
    "count cnt qty quantity units items seats installments instalments year month week day days "
    "age rank position sequence sequential seq line visits clicks views impressions orders stock "
    "nights guests points photos number num menge anzahl quantidade cantidad"
)
_MEASURES = names.any_of(
    "weight length height width depth size distance duration volume area temperature temp speed "
    "rate ratio pct percent percentage share hours minutes g kg mg lb lbs cm mm km m miles kwh ml"
)
_GRADES = names.any_of("score rating type category class group band tier level status method index")
_COORDINATES = names.any_of("lat latitude lng lon long longitude")
_FLAGS = names.any_of(
    "is has was can flag active enabled deleted cancelled canceled churned returned"
)
_TIMES = names.any_of("date day dt at on time timestamp datum data fecha dob")
_RUNNING = names.any_of(
    "balance lifetime ltv ytd mtd cumulative running outstanding remaining paid due"
)
_TARIFFS = names.any_of("price cost fee salary wage rent preis preco precio prix prezzo")
_NOT_EVENTS = names.REVISED | names.any_of(
    "birth birthday birthdate dob born due expected estimated eta expires expiry expiration end "
    "ends until limit next scheduled planned promised renewal deadline maturity cancelled canceled"
)
_THINGS = names.any_of(
    "customer client account user person people employee staff member patient student contact "
    "product item sku article supplier vendor seller store shop location branch company category "
    "plan team agent driver vehicle device sensor station doctor provider course book property "
    "department region country warehouse catalog catalogue calendar kunde kunden cliente produto"
)


def is_label(name: str) -> bool:
    """Whether its digits would identify something, and measure nothing."""
    words = names.words(name)
    is_count = words[0] in ("number", "num", "no", "nr") and len(words) > 1 and words[1] != "id"
    last = words[-2] if words[-1].isdigit() and len(words) > 1 else words[-1]
    return not is_count and (last in _LABELS or words[0] == "id")


def is_money(name: str) -> bool:
    if names.ends_in(name, _MONEY):
        return True
    if names.ends_in(name, _GRADES):
        return False
    if names.has(name, _MEASURES) or names.ends_in(name, _COUNTS):
        return names.has(name, _MONEY) and "per" in names.words(name)
    return names.has(name, _MONEY) or (
        names.ends_in(name, _MONEY_IF_LAST) and not names.has(name, _COUNTS - {"line"})
    )


def is_surely_money(name: str) -> bool:
    """A `value` or a `total` may as well be a reading."""
    return names.has(name, _MONEY)


def is_count(name: str) -> bool:
    return names.has(name, _COUNTS)


def is_measure(name: str) -> bool:
    return names.has(name, _MEASURES)


def is_coordinate(name: str) -> bool:
    return names.has(name, _COORDINATES)


def is_flag(name: str) -> bool:
    return names.words(name)[0] in _FLAGS or names.ends_in(name, _FLAGS)


def is_time(name: str) -> bool:
    return names.has(name, _TIMES)


def is_dated(name: str) -> bool:
    """More surely than `is_time`, which a `lead_time` is too."""
    return names.ends_in(name, names.any_of("date at on timestamp"))


def is_place(name: str, columns: Iterable[str]) -> bool:
    """Beside a city, a `state` is no status."""
    has_address = any(
        names.has(other, names.any_of("city zip postal country")) for other in columns
    )
    return has_address and names.ends_in(name, names.any_of("state"))


def is_running_total(name: str) -> bool:
    """Whether it changes in a row's life, and so cannot be held to what was published."""
    return names.has(name, _RUNNING)


def is_tariff(name: str) -> bool:
    """A thing's price stands still. Its revenue or its fees so far grow with every event."""
    return names.has(name, _TARIFFS) and "total" not in names.words(name)


def may_be_an_event(name: str) -> bool:
    return not names.has(name, _NOT_EVENTS)


def holds_things(table: str) -> bool:
    """Customers and products, and not what happens to them. `order_items` are no things."""
    subject = names.subject(table)
    return bool(subject) and subject[-1] in _THINGS and not (subject[1:] and subject[-1] == "item")
