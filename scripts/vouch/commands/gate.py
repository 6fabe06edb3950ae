from argparse import Namespace

from vouch.commands import Answer
from vouch.core.project import Project
from vouch.merge_gate import run_gate, summarise


def run(options: Namespace) -> Answer:
    project = Project.at(options.project_dir)
    output = (options.output or project.path / "target" / "gate").resolve()
    review = run_gate(project, options.base, output, options.target or "ci")
    summary = summarise(review)
    (output / "summary.md").write_text(summary + "\n", encoding="utf-8")
    document = {"blockers": review.blockers, "summary": summary}
    return Answer(summary, document, 1 if review.blockers else 0)
