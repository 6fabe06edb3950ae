from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.proofs import describe_proofs, proofs_document
from vouch.workflows.prove import prove_checks


def run(options: Namespace) -> Answer:
    proofs, faults = prove_checks(location(options), options.seed)
    exit_code = 0 if all(proof.status == "proved" for proof in proofs) else 1
    return Answer(describe_proofs(proofs, faults), proofs_document(proofs, faults), exit_code)
