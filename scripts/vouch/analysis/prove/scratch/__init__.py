"""A stand-in for the built database, in which faults change nothing that anybody else sees."""

from vouch.analysis.prove.relations import Relation
from vouch.analysis.prove.scratch.base import Scratch
from vouch.analysis.prove.scratch.duckdb import DuckDBScratch
from vouch.dbt_bridge.compiled import Compiled

__all__ = ["Scratch", "open_scratch"]


def open_scratch(compiled: Compiled, relations: list[Relation], threads: int) -> Scratch:
    if compiled.server:
        from vouch.analysis.prove.scratch.postgres import PostgresScratch

        return PostgresScratch(compiled.server)
    return DuckDBScratch(compiled, relations, threads)
