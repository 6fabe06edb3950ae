"""The merge gate: the demo built afresh from a change, judged, and compared with its base."""

import io
import shutil
import subprocess
import tarfile
from dataclasses import replace
from pathlib import Path

from vouch.analysis.coverage import Judge
from vouch.analysis.prove.prover import prove
from vouch.core.checks import Status
from vouch.core.errors import Refusal
from vouch.core.progress import count_nodes, say
from vouch.core.project import Project
from vouch.core.review import Review, ReviewedBuild
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.runner import Dbt, Invocation, refuse_unrecorded
from vouch.present.terminal import title
from vouch.quality.outcome import outcome_in
from vouch.quality.store import open_store, stored_prefix
from vouch.quality.totals import mart_totals

_DATABASE = "ci.duckdb"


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
    # For the proofs, a stop must fail in dbt, and the comparisons are among the checks.
    dbt = replace(dbt, environment={"VOUCH_CI_DATABASE": _DATABASE, "VOUCH_PUBLISHES": "true"})
    for result in (result for result in review.head.results.values() if result.blocks):
        cause = result.examples[0] if result.status is Status.ERROR else result.description
        review.blockers.append(f"{title(result)}: {cause}")

    judge = Judge(Graph.read(dbt.output / "target"))
    gaps = {model.name: model.gaps for model in judge.models().values()} | judge.source_gaps()
    review.blockers += [f"{name} lacks {gap}" for name, found in gaps.items() for gap in found]
    if not review.blockers:
        _prove(review, dbt)
    if commit:
        review.base = _build_base(project, commit.decode().strip(), output, target)
    return review


def _prove(review: Review, dbt: Dbt) -> None:
    proofs, faults = prove(Invocation(dbt), seed=0)
    failed = [proof for proof in proofs if proof.status != "proved"]
    vital = [fault for fault in faults if fault.is_mart and fault.is_vital]
    review.blockers += [f"{p.check_name} is {p.status}: {p.evidence}" for p in failed]
    review.proved = (
        f"{len(proofs) - len(failed)} of {len(proofs)} checks are proved able to fail. They catch "
        f"{sum(bool(a.caught_by) for a in vital)} of {len(vital)} faults in the marts' rows, keys, "
        "money and dates."
    )


def _build(project: Project, folder: Path, target: str) -> Dbt:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    settings = {"VOUCH_CI_DATABASE": _DATABASE, "VOUCH_BUILD_PAST_FAILURES": "true"}
    dbt = Dbt(project, folder, target, settings, folder)
    refuse_unrecorded(dbt.run("build", on_node=count_nodes))
    return dbt


def _build_base(project: Project, commit: str, output: Path, target: str) -> ReviewedBuild | None:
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


def _read(folder: Path) -> ReviewedBuild:
    prefix = stored_prefix(folder / _DATABASE)
    with open_store(folder / _DATABASE, prefix) as store:
        results = {(r.relation, r.check_name): r for r in outcome_in(store).results}
        return ReviewedBuild(results, mart_totals(store, prefix + "marts"))
