from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.core.project import Project
from vouch.present.markdown import summarise
from vouch.workflows.review import run_gate


def run(options: Namespace) -> Answer:
    project = Project.at(options.project_dir)
    output = (options.output or project.path / "target" / "gate").resolve()
    review = run_gate(project, options.base, output, options.target or "ci")
    summary = summarise(review)
    (output / "summary.md").write_text(summary + "\n", encoding="utf-8")
    document = {"blockers": review.blockers, "summary": summary}
    return Answer(summary, document, 1 if review.blockers else 0)
