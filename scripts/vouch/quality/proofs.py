"""The file in which `vouch prove` leaves its results for the report."""

import json
from collections.abc import Iterable
from pathlib import Path

from vouch.core import files
from vouch.core.proofs import Proof, ProofStatus


def read_proofs(path: Path) -> list[Proof]:
    proofs = []
    for key, (status, evidence) in _stored(path).items():
        relation, _, check_name = key.partition(" ")
        proofs.append(Proof(check_name, relation, status, evidence))
    return proofs


def record_proofs(proofs: Iterable[Proof], path: Path) -> None:
    """Other checks keep their proofs. An error's text can quote data, so it is left out."""
    stored = _stored(path)
    for proof in proofs:
        evidence = proof.evidence if proof.status == "proved" else ""
        stored[f"{proof.relation} {proof.check_name}"] = (proof.status, evidence)
    files.write_text(path, json.dumps(stored))


def _stored(path: Path) -> dict[str, tuple[ProofStatus, str]]:
    return json.loads(path.read_bytes()) if path.exists() else {}
