from argparse import Namespace

from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.present.proofs import describe_proofs, proofs_document
from vouch.present.wording import Commands
from vouch.workflows.prove import prove_checks


def run(options: Namespace) -> Answer:
    place = location(options)
    proofs, faults = prove_checks(place, options.seed)
    exit_code = 0 if all(proof.status == "proved" for proof in proofs) else 1
    return Answer(
        describe_proofs(proofs, faults, Commands(place.placing)),
        proofs_document(proofs, faults),
        exit_code,
    )
