from argparse import Namespace
from dataclasses import asdict

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core.project import Project
from vouch.core.review import Decision, Review
from vouch.present.diff import diff_document
from vouch.present.junit import Case
from vouch.present.layout import nearby
from vouch.present.markdown import blockers, summarise
from vouch.workflows.review import run_gate

_ENDINGS = {
    Decision.READY: (0, "READY. Next, merge the change."),
    Decision.BLOCKED: (1, "BLOCKED. Next, mend what the summary names, and run the gate again."),
    Decision.HELD: (3, "HELD. Next, restore the checks, or run the gate with --accept-weaker."),
}


def run(options: Namespace) -> Answer:
    project = Project.at(options.project_dir)
    output = (options.output or project.path / "target" / "gate").resolve()
    (output / "summary.md").unlink(missing_ok=True)
    review = run_gate(location(options), options.base, options.data, accept=options.accept_weaker)
    summary = summarise(review)
    output.mkdir(parents=True, exist_ok=True)
    (output / "summary.md").write_text(summary + "\n", encoding="utf-8")
    results = [result for result in review.results if result not in review.old_failures]
    document = _document(review) | {"summary": summary}
    exit_code, closing = _ENDINGS[review.decision]
    aside = f"\nThis summary is in {nearby(output / 'summary.md')}\n{closing}"
    return Answer(summary, document, exit_code, results, _cases(review), aside)


def _document(review: Review) -> dict[str, object]:
    shown = ("check_name", "relation", "status", "tier", "observed")
    return {
        "decision": review.decision,
        "blockers": blockers(review),
        "new_failures": [{n: getattr(f.result, n) for n in shown} for f in review.new_failures],
        "check_changes": list(map(asdict, review.check_changes)),
        "relations": list(map(diff_document, review.relations)),
        "not_compared": [problem.subject for problem in review.uncompared],
        "old_failures": [{n: getattr(result, n) for n in shown} for result in review.old_failures],
        "old_gaps": [{"relation": name, "requirement": gap} for name, gap in review.old_gaps],
    }


def _cases(review: Review) -> list[Case]:
    """A problem's text can quote data, so only its subject is kept."""
    cases = [Case("gate", p.subject, "failure", "It blocks the change.") for p in review.problems]
    cases += [
        Case(r.relation, r.check_name, "skipped", "It fails on the base too.")
        for r in review.old_failures
    ]
    return cases + [
        Case("gate", c.check_name, "passed" if review.accepts_weaker else "failure", c.change)
        for c in review.weakenings
    ]
