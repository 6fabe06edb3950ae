"""`vouch prove`: inject faults into a copy of what is built, and keep the proofs for the report."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from vouch.analysis.prove.prover import prove
from vouch.core.clock import read_clock
from vouch.core.location import Location
from vouch.core.progress import say
from vouch.core.proofs import FaultResult, Proof
from vouch.core.warehouse import Warehouse
from vouch.quality.proofs import record_proofs
from vouch.workflows.build import Build
from vouch.workflows.locate import locate, open_built


def prove_checks(location: Location, seed: int) -> tuple[list[Proof], list[FaultResult]]:
    project, folder = locate(location)
    with TemporaryDirectory() as scratch:
        if project.is_vouch and folder and not folder.exists() and not location.warehouse:
            say("Nothing is built here, so the demo is built in a scratch folder")
            location = replace(location, warehouse=Path(scratch), demo=True)
            now = read_clock(location.as_of, demo=True)
            Build(project, Warehouse(Path(scratch)), now, demo=True, target=location.target).run()
        with open_built(location, as_built=True) as built:
            proofs, faults = prove(built.invocation, seed)
            record_proofs(proofs, built.proofs)
    return proofs, faults
