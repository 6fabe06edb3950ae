from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.explanation import describe_explanation, explanation_document
from vouch.workflows.explain import explain

_PLACING = ("project_dir", "profiles_dir", "warehouse", "target")


def run(options: Namespace) -> Answer:
    most = max(options.examples, 0)
    found = explain(
        location(options), options.check, most, shows_restricted=options.show_restricted
    )
    same_place = ["--demo"] if options.demo else []
    for name in filter(vars(options).get, _PLACING):
        same_place += [f"--{name.replace('_', '-')}", str(getattr(options, name))]
    text = "\n\n\n".join(describe_explanation(each, same_place) for each in found)
    return Answer(text, {"checks": [explanation_document(each, same_place) for each in found]})
