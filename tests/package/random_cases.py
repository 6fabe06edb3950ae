"""Seeded random cases for the key and reconciling tests, judged by plain Python."""

from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

from vouch.analysis.fixtures import Fixture, Given

TYPES = {"a": "varchar", "b": "varchar", "x": "integer"}
EACH = 12


def table(random):
    return [
        {
            "a": random.choice(["p", "q", "", "it's", None]),
            "b": random.choice(["1", "01", None]),
            "x": random.choice([-100, 0, 99, 100, 101, None]),
        }
        for _ in range(random.choice([0, 1, 3, 6, 9]))
    ]


def text(values):
    return ", ".join("NULL" if value is None else str(value) for value in values)


def keys(rows):
    return [(row["a"], row["b"]) for row in rows]


def row_test(is_broken, **arguments):
    def oracle(random, model, other):
        allow_null = random.random() < 0.5
        broken = [
            {"row_key": position + 1}
            for position, key in enumerate(keys(model))
            if (
                not allow_null
                if None in key
                else is_broken(key, position, keys(model), keys(other))
            )
        ]
        return {"columns": ["a", "b"], "allow_null": allow_null} | arguments, broken

    return oracle


def same_rows(random, model, other):
    ours, theirs = (Counter(tuple(row.values()) for row in rows) for rows in (model, other))
    findings = [{"row_key": text(row), "expected": "no row"} for row in (ours - theirs).elements()]
    findings += [{"row_key": text(row), "expected": "a row"} for row in (theirs - ours).elements()]
    return {"to": "other", "exclude": ["id"]}, findings


def sums(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row["a"]].append(row["x"])
    return {
        group: sum(x for x in values if x is not None) if set(values) != {None} else None
        for group, values in groups.items()
    }


def reconciles(random, model, other):
    percent = random.choice([0, 1, 50])
    ours, theirs = sums(model), sums(other)
    findings = [
        {"row_key": text([group]), "status": "fail"}
        for group in ours.keys() | theirs.keys()
        if None in (ours.get(group), theirs.get(group))
        or abs(ours[group] - theirs[group]) > Fraction(percent, 100) * abs(theirs[group])
    ]
    arguments = {"to": "other", "measures": ["sum(x)"], "group_by": "a", "tolerance": percent / 100}
    return arguments, findings if model or other else [{"status": "no_data"}]


def conserves(random, model, other):
    measures = {"rows": len, "x": lambda rows: sum(row["x"] or 0 for row in rows)}
    findings = [{"row_key": name} for name, of in measures.items() if of(model) != of(other)]
    return {"to": "other", "amounts": {"x": "x"}}, findings


ORACLES = {
    "unique_key": row_test(lambda key, _, ours, __: ours.count(key) > 1),
    "first_of": row_test(lambda key, at, ours, _: key in ours[:at], order_by="id"),
    "references": row_test(
        lambda key, _, __, theirs: key not in theirs, to="other", field=["a", "b"]
    ),
    "same_rows": same_rows,
    "reconciles": reconciles,
    "conserves": conserves,
}


def generate():
    for name, oracle in ORACLES.items():
        for seed in range(EACH):
            random = Random(f"{name} {seed}")
            model = table(random)
            # Mostly the same rows in another order, so that near misses and passes are common.
            other = [row for row in model if random.random() < 0.9] + table(random)[: seed % 2]
            random.shuffle(other)
            arguments, findings = oracle(random, model, other)
            given = {"model": Given(model, TYPES), "other": Given(other, TYPES)}
            yield Fixture(
                f"seed {seed}", f"vouch.{name}", given, findings, {"arguments": arguments}
            )
