"""The merge gate: build what a change reaches, as it was and as it is, and say what differs."""

from dataclasses import dataclass
from pathlib import Path

from vouch.analysis.prove.prover import prove
from vouch.analysis.review.code import ChangedCode
from vouch.analysis.review.findings import add_failures, add_gaps
from vouch.analysis.review.reach import changed_nodes, renamed_models, with_dependents
from vouch.analysis.review.rows import ColumnPairs, add_differences
from vouch.analysis.review.safeguards import Safeguard, safeguards
from vouch.analysis.review.weakening import Pairing, Renames, new_waivers, pair
from vouch.core.checks import Result, Status
from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.core.progress import say
from vouch.core.review import CheckChange, Problem, Review
from vouch.core.sql import Row
from vouch.dbt_bridge.review.revision import Revision, Unparsable
from vouch.dbt_bridge.review.sandbox import Sandbox, sandbox
from vouch.dbt_bridge.review.trial import Trial
from vouch.present.figures import counted
from vouch.quality import waivers
from vouch.quality.judging import Judge
from vouch.quality.outcome import read_outcome
from vouch.workflows.revisions import Revisions


def run_gate(location: Location, base: str | None, data: Path | None, *, accept: bool) -> Review:
    review = Review(accepts_weaker=accept)
    with sandbox() as place:
        revisions = Revisions(location, base, data, place)
        try:
            head = revisions.head()
        except Unparsable as error:
            review.problems.append(Problem("The change", f"dbt cannot parse it. {error}"))
            return review
        left_out = revisions.open_sandbox(head)
        try:
            earlier = revisions.base()
        except Refusal as error:
            # It must not keep out the change that mends it, and yet it can hide any weakening.
            change = f"the base cannot be read, so no check can be compared with it. {error}"
            review.check_changes.append(CheckChange("every check", head.graph.name, change, True))
            earlier = None
        _Gate(review, place, head, earlier, revisions.variables, left_out).run()
    return review


@dataclass
class _Gate:
    review: Review
    place: Sandbox
    head: Revision
    base: Revision | None
    variables: tuple[str, ...]
    left_out: set[str]
    """The tags of the parts of the project that have no data."""

    def run(self) -> None:
        review, head, base = self.review, self.head, self.base
        is_base_unreadable, review.has_base = bool(review.check_changes), base is not None
        code = ChangedCode(base or head, head)
        changed = changed_nodes(base, head, code) if base else set(head.nodes)
        reached = with_dependents(changed, head, base or head) - self._without_data()

        say("Building the change")
        now = Trial(head, self.place, "head", reached, self.variables)
        try:
            review.results = self._results(now)
        except Refusal as error:
            review.problems.append(Problem("The change", f"It could not be built. {error}"))
        review.notes.append(_extent(now))

        guards = safeguards(head, code)
        pairing = Pairing(added=guards)
        before: list[Result] = []
        renamed: dict[str, str] = {}
        if base:
            renamed = renamed_models(base, head)
            before, columns = self._compare(now, base, reached, renamed)
            names = {base.relation(old): head.relation(new) for old, new in renamed.items()}
            renames = Renames(names, columns)
            pairing = pair(safeguards(base, code), guards, renames, head.disabled)
            review.check_changes += [*new_waivers(_waivers(base), _waivers(head)), *pairing.changes]

        unbuilt = [head.relation(id) for id in sorted(now.wanted & changed - now.built)]
        add_failures(review, before, pairing, unbuilt)
        if not is_base_unreadable:
            add_gaps(review, head, base, renamed)
            if not (review.problems or review.blocking_failures):
                self._prove(now, pairing.added)
        if left_out := sorted(self.place.confinement.left_out):
            review.notes.append(f"Not run, since it writes elsewhere: {'; '.join(left_out)}.")

    def _without_data(self) -> set[str]:
        revisions = [self.head, self.base or self.head]
        nodes = (item for revision in revisions for item in revision.nodes.items())
        tagged = {id for id, node in nodes if self.left_out & set(node.get("tags") or ())}
        return with_dependents(tagged, *revisions)

    def _results(self, trial: Trial) -> list[Result]:
        """By the package's hook where the project has it, and else as `vouch test` judges."""
        if not (ran := trial.run()):
            return []
        if not trial.revision.has_hooks:
            return Judge(ran.plan).results(ran.results, [])
        recorded = read_outcome(self.place.database, f"{trial.schema}_").results
        judged = trial.judged | trial.missing - trial.built
        return [result for result in recorded if result.unique_id in judged]

    def _compare(
        self, now: Trial, base: Revision, reached: set[str], renamed: dict[str, str]
    ) -> tuple[list[Result], ColumnPairs]:
        """Gives the base's results, and what `add_differences` gives."""
        say("Building the base")
        shared = {id: now.schemas[id] for id in now.missing & now.built}
        # Its tests only tell which of the change's failures are new.
        if not any(result.status in (Status.FAIL, Status.ERROR) for result in self.review.results):
            reached = {id for id in reached if not id.startswith(("test.", "unit_test."))}
        then = Trial(base, self.place, "base", reached, self.variables, shared)
        try:
            results = self._results(then)
        except Refusal as error:
            self.review.notes.append(f"The base could not be built. {error}")
            results = []
        with self.place.session() as session:
            return results, add_differences(self.review, session, then, now, renamed)

    def _prove(self, trial: Trial, added: list[Safeguard]) -> None:
        """A new check that cannot fail does not merge."""
        names = {guard.name for guard in added}
        ids, nodes = {guard.id for guard in added}, self.head.nodes
        tests = {
            id
            for id in trial.reached
            if id.startswith("test.") and (id in ids or _holds_rules_of(nodes[id]) in ids)
        }
        if not tests:
            return
        # In vouch's own project, the comparisons with what is published are among the checks.
        invocation = trial.invocation(tests, VOUCH_PUBLISHES="true")
        try:
            proofs, faults = prove(invocation, seed=0)
        except Refusal as error:
            self.review.problems.append(
                Problem("The new checks", f"They cannot be proved. {error}")
            )
            return
        proofs = [proof for proof in proofs if not self.base or proof.check_name in names]
        failed = [proof for proof in proofs if proof.status != "proved"]
        self.review.problems += [
            Problem(proof.check_name, f"It is {proof.status}. {proof.evidence}") for proof in failed
        ]
        note = f"{len(proofs) - len(failed)} of {len(proofs)} {'new ' if self.base else ''}checks"
        self.review.notes.append(f"{note} are proved able to fail.")
        if not self.base and (vital := [f for f in faults if f.is_mart and f.is_vital]):
            self.review.notes.append(
                f"They catch {sum(bool(fault.caught_by) for fault in vital)} of {len(vital)} "
                "faults in the marts' rows, keys, money and dates."
            )


def _holds_rules_of(test: Row) -> str | None:
    is_holding = (test.get("test_metadata") or {}).get("name") == "rules_hold"
    return test["attached_node"] if is_holding else None


def _extent(trial: Trial) -> str:
    models = [id for id in trial.revision.nodes if id.startswith("model.")]
    reached = len(trial.reached.intersection(models))
    text = f"The change reaches {reached} of {len(models)} models."
    if trial.reused:
        parents = counted(len(trial.reused), "parent was", "parents were")
        text += f" {parents} read from the target, as last built there."
    if trial.missing:
        text += f" The target lacked {counted(len(trial.missing), 'parent')}, built here too."
    return text


def _waivers(revision: Revision) -> list[Row]:
    """A seed called waivers may be about something else."""
    files = filter(Path.is_file, revision.waiver_files())
    ours = (file for file in files if b"check_name" in file.read_bytes().lower())
    return [waiver for file in ours for waiver in waivers.read(file)]
