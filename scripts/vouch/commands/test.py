from argparse import Namespace

from vouch.commands import Answer
from vouch.dbt_bridge.executor import run_plan
from vouch.dbt_bridge.plan import load_plan
from vouch.present.terminal import describe_results
from vouch.quality.outcome import EXIT_CODES, verdict_of
from vouch.subject import open_subject


def run(options: Namespace) -> Answer:
    with open_subject(options) as subject:
        results = run_plan(load_plan(subject), subject)
    verdict = verdict_of(results)
    document = {"verdict": verdict, "results": results}
    return Answer(describe_results(results), document, EXIT_CODES[verdict])
