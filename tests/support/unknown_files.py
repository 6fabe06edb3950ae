"""Folders of files that no project knows, and `vouch add` on them without a new process."""

import csv
from datetime import UTC, datetime, timedelta
from random import Random

from vouch.workflows.add import add

NOW = datetime(2026, 9, 21, tzinfo=UTC)


def write_csv(path, header, rows, encoding="utf-8", **dialect):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows([header, *rows])


def write_columns(path, columns):
    write_csv(path, list(columns), zip(*columns.values(), strict=True))


def added(folder, domain="shop"):
    """Adds `folder/data` to `folder/project`. Returns the drafts by name, and the notes."""
    done = add(folder / "data", domain, folder / "project", NOW)
    return {draft.name: draft for draft in done.drafts}, done.notes


def rental_rows(count):
    """The first rentals of a bicycle hire, as a German spreadsheet writes them."""
    random = Random(19)
    for number in range(1, count + 1):
        start = datetime(2026, 5, 1, 8, tzinfo=UTC) + timedelta(hours=5 * number)
        end = start + timedelta(minutes=random.randint(10, 600))
        yield [
            f"R-{number:05}",
            f"{random.randint(1, 40):04}",
            f"{start:%d.%m.%Y %H:%M}",
            f"{end:%d.%m.%Y %H:%M}",
            random.choice(["city", "it's {{ 1 / 0 }}", "cargo"]),
            f"{random.randint(300, 9000) / 100:.2f} €".replace(".", ","),
            random.choice(["0 %", "12,5 %"]),
            random.choice(["Yes", "No"]),
            random.choice(["1", "2", "n/a"]),
        ]


def write_hire(folder, rentals, day="2026-07-01"):
    header = [
        *("Rental ID", "Customer No.", "Started at", "Ended at", "Bike Type"),
        *("Price", "Price %", "Helmet?", "Order"),
    ]
    write_csv(folder / f"{day}_rentals_export.csv", header, rentals, delimiter=";")
    customers = [
        [f"{n:04}", f"rider{n}@example.org", f"0{1000 + n}", "Zürich"] for n in range(1, 41)
    ]
    header = ["Customer No.", "E-Mail", "ZIP", "Città {{ env_var('NOWHERE') }}"]
    write_csv(folder / "Customers.csv", header, customers)
    return folder
