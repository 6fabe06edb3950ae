"""Writes each domain's tables to FOLDER/<domain>/<table>.csv."""

import csv
import random
import sys
from pathlib import Path

from demo_seeds import atlasmart, crm, olist, subscriptions

SEED = 2026
DOMAINS = {
    "olist": olist.generate,
    "atlasmart": atlasmart.generate,
    "subscriptions": subscriptions.generate,
    "crm": crm.generate,
}


def main(folder: Path) -> None:
    for domain, generate in DOMAINS.items():
        (folder / domain).mkdir(parents=True, exist_ok=True)
        for table, rows in generate(random.Random(SEED)).items():
            with (folder / domain / f"{table}.csv").open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
                writer.writeheader()
                writer.writerows(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
