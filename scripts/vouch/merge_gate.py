"""The merge gate: the demo built afresh from a change, judged, and compared with its base."""

import io
import re
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from vouch.analysis.coverage import Judge
from vouch.analysis.prove.prover import prove
from vouch.core.errors import Refusal
from vouch.core.progress import count_nodes, say
from vouch.core.project import Project
from vouch.core.sql import Row, identifier
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.patches import building_past_failures
from vouch.dbt_bridge.runner import Dbt, refuse_unrecorded
from vouch.engines.duckdb import connect, rows
from vouch.present.terminal import number, title
from vouch.quality.outcome import blocks
from vouch.subject import Subject

MOST_LINES = 50
_DATABASE = "ci.duckdb"


@dataclass(frozen=True)
class Demo:
    """One build's results by relation and check, and the row count and sums of each mart."""

    results: dict[tuple[str, str], Row]
    totals: dict[tuple[str, str], object]


@dataclass
class Review:
    blockers: list[str] = field(default_factory=list)
    proved: str = ""
    head: Demo | None = None
    base: Demo | None = None


def run_gate(project: Project, base: str | None, output: Path, target: str) -> Review:
    review = Review()
    commit = (
        _git(project, "rev-parse", "--verify", "--end-of-options", f"{base}^{{commit}}")
        if base
        else None
    )
    say("Building the change")
    try:
        dbt = _build(project, output / "head", target)
    except Refusal as refusal:
        return Review([str(refusal)])
    review.head = _read(output / "head")
    for result in filter(blocks, review.head.results.values()):
        review.blockers.append(f"{title(result)}: {result['message'] or result['description']}")

    judge = Judge(Graph.read(dbt.output / "target"))
    gaps = {model.name: model.gaps for model in judge.models().values()} | judge.source_gaps()
    review.blockers += [f"{name} lacks {gap}" for name, found in gaps.items() for gap in found]
    if not review.blockers:
        _prove(review, dbt)
    if commit:
        review.base = _build_base(project, commit.decode().strip(), output, target)
    return review


def summarise(review: Review) -> str:
    sections = [f"## vouch: {'blocked' if review.blockers else 'ready to merge'}"]
    sections += [review.proved] if review.proved else []
    if review.blockers:
        sections += ["### Blocking", _table(["What"], [[blocker] for blocker in review.blockers])]
    if review.head and review.base:
        sections += [
            "### New failures",
            _table(
                ["Check", "Relation", "Tier", "Base", "Now"],
                list(_new_failures(review.base, review.head)),
            ),
            "### Changed totals",
            _table(
                ["Mart", "Total", "Base", "Now"], list(_changed_totals(review.base, review.head))
            ),
        ]
    elif review.head:
        sections.append("There is no build of the base to compare with.")
    return "\n\n".join(sections)


def _prove(review: Review, dbt: Dbt) -> None:
    proofs, attempts = prove(Subject(dbt), seed=0)
    failed = [proof for proof in proofs if proof.status != "proved"]
    vital = [a for a in attempts if a.relation.is_mart and a.fault.is_vital]
    review.blockers += [f"{p.check_name} is {p.status}: {p.evidence}" for p in failed]
    review.proved = (
        f"{len(proofs) - len(failed)} of {len(proofs)} checks are proved able to fail. They catch "
        f"{sum(bool(a.caught_by) for a in vital)} of {len(vital)} faults in the marts' rows, keys, "
        "money and dates."
    )


def _build(project: Project, folder: Path, target: str) -> Dbt:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    dbt = Dbt(project, folder, target, {"VOUCH_CI_DATABASE": _DATABASE}, folder)
    with building_past_failures():
        refuse_unrecorded(dbt.run("build", on_node=count_nodes))
    return dbt


def _build_base(project: Project, commit: str, output: Path, target: str) -> Demo | None:
    """A commit is built once. One that cannot be built must not block the change that mends it."""
    folder, done = output / commit / "build", output / commit / "done"
    if not done.exists():
        say("Building the base")
        source = output / commit / "source"
        with tarfile.open(fileobj=io.BytesIO(_git(project, "archive", commit))) as archive:
            archive.extractall(source, filter="data")
        try:
            _build(Project.at(source), folder, target)
        except Refusal as refusal:
            say(refusal)
            return None
        done.touch()
    return _read(folder)


def _git(project: Project, *arguments: str) -> bytes:
    done = subprocess.run(["git", "-C", project.path, *arguments], capture_output=True, check=False)
    if done.returncode:
        raise Refusal(f"git {' '.join(arguments)}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def _read(folder: Path) -> Demo:
    with connect(folder / _DATABASE, read_only=True) as connection:
        (quality,) = rows(
            connection,
            "from duckdb_tables() where table_name = 'runs' and schema_name like '%quality'",
        )
        prefix = quality["schema_name"].removesuffix("quality")
        results = rows(
            connection,
            f"""select results.*, checks.description, findings.finding_value as message
            from {identifier(prefix + "quality", "results")} as results
            join {identifier(prefix + "quality", "checks")} as checks using (check_name, relation)
            left join {identifier(prefix + "quarantine", "findings")} as findings
                on (findings.check_name, findings.relation, findings.status)
                = (results.check_name, results.relation, 'error')""",
        )
        marts = connection.execute(
            "select table_name, list(column_name) filter (data_type like 'DECIMAL%') "
            "from information_schema.columns where table_schema = ? group by all",
            [prefix + "marts"],
        ).fetchall()
        totals: dict[tuple[str, str], object] = {}
        for mart, amounts in marts:
            sums = "".join(f", sum({name}) as {name}" for name in map(identifier, amounts or ()))
            query = f"select count(*) as rows{sums} from {identifier(prefix + 'marts', mart)}"
            totals |= {(mart, name): total for name, total in rows(connection, query)[0].items()}
    return Demo({(result["relation"], result["check_name"]): result for result in results}, totals)


def _new_failures(base: Demo, head: Demo) -> Iterator[list[str]]:
    for key, result in sorted(head.results.items()):
        before = base.results.get(key)
        if result["status"] in ("fail", "error") and _verdict(result) != _verdict(before):
            yield [key[1], key[0], result["tier"], _verdict(before), _verdict(result)]


def _verdict(result: Row | None) -> str:
    if result and result["status"] == "fail":
        return f"fail: {number(result['observed'])}"
    return result["status"] if result else "none"


def _changed_totals(base: Demo, head: Demo) -> Iterator[list[str]]:
    for key in sorted(base.totals.keys() | head.totals.keys()):
        before, now = base.totals.get(key), head.totals.get(key)
        if before != now:
            yield [*key, *("none" if total is None else f"{total:,}" for total in (before, now))]


def _table(header: list[str], lines: list[list[str]]) -> str:
    if not lines:
        return "None."
    shown = [
        header,
        ["---"] * len(header),
        *([_text(c) for c in line] for line in lines[:MOST_LINES]),
    ]
    rest = f"\n\nAnd {len(lines) - MOST_LINES} more." if len(lines) > MOST_LINES else ""
    return "\n".join(f"| {' | '.join(line)} |" for line in shown) + rest


def _text(cell: str) -> str:
    """Text that Markdown shows as it is. An underscore inside a word needs no escape."""
    return re.sub(r"[\\`*\[\]<>|&~@#$]|\b_|_\b", r"\\\g<0>", " ".join(cell.split())[:600])
