"""Which stored files count, once withdrawals, full exports and deltas have had their say."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from vouch.core.deliveries import Delivery, DeliveryState, LoadedFile, RecordedBuild
from vouch.loading.catalog import Table

Files = dict[int, list[LoadedFile]]
"""A table's files by the number of the delivery that stored them, oldest first."""


@dataclass(frozen=True)
class Timeline:
    tables: Sequence[Table]
    deliveries: Sequence[Delivery]
    withdrawn: Collection[int] = ()

    @property
    def last_number(self) -> int:
        return self.deliveries[-1].number if self.deliveries else 0

    def files(self, table: Table) -> Files:
        """A withdrawn delivery keeps only the files that a later one sent again."""
        return self._files.get(table.name, {})

    def in_effect(self, table: Table) -> Files:
        """The last full export and the deltas after it, or all of an appended table."""
        files = self.files(table)
        exports = [n for n, held in files.items() if not (table.appended or held[0].is_delta)]
        start = max(exports, default=0)
        return {number: held for number, held in files.items() if number >= start}

    def as_in(self, build: RecordedBuild) -> "Timeline":
        known = [delivery for delivery in self.deliveries if delivery.number <= build.last_delivery]
        return Timeline(self.tables, known, build.withdrawn)

    def rests_on_withdrawn(self, build: RecordedBuild) -> bool:
        """Whether the build used a file that no longer counts."""
        if not set(self.withdrawn) - build.withdrawn:
            return False
        then = self.as_in(build)
        # Nothing is known of a delivery that was lost, so it may have been used.
        lost = {delivery.number for delivery in then.deliveries if not delivery.files}
        return bool(lost - build.withdrawn) or any(
            file not in self.files(table).get(number, ())
            for table in self.tables
            for number, files in then.in_effect(table).items()
            for file in files
        )

    def as_published(self, builds: Sequence[RecordedBuild]) -> "Timeline":
        """What analysts would have, had the withdrawn deliveries never come.

        Each table goes up to the last of its remaining deliveries that was ever published, so a
        delivery that was held does not slip in when the one that replaced it is withdrawn.
        """
        passed = [self.as_in(build) for build in builds if build.is_published]
        ends = {}
        for table in self.tables:
            published = {max(then.files(table), default=0) for then in passed}
            ends[table.name] = max(published & self.files(table).keys(), default=0)
        cut = [
            Delivery(
                d.number,
                d.loaded_at,
                tuple(f for f in d.files if d.number <= ends.get(f.table, 0)),
                d.repeats,
            )
            for d in self.deliveries
        ]
        return Timeline(self.tables, cut, self.withdrawn)

    def states(self, builds: Sequence[RecordedBuild]) -> Mapping[int, DeliveryState]:
        passed = [build for build in builds if build.is_published]
        published = self.as_in(passed[-1])._senders() if passed else set()
        states = dict.fromkeys((d.number for d in self.deliveries), DeliveryState.SUPERSEDED)
        states |= dict.fromkeys(self._senders(), DeliveryState.HELD)
        states |= dict.fromkeys(published, DeliveryState.PUBLISHED)
        return dict(
            sorted((states | dict.fromkeys(self.withdrawn, DeliveryState.WITHDRAWN)).items())
        )

    def held(self, builds: Sequence[RecordedBuild]) -> list[int]:
        return [n for n, state in self.states(builds).items() if state is DeliveryState.HELD]

    def _senders(self) -> set[int]:
        """The deliveries that last sent a file that is in effect."""
        return {
            max(number, self._repeated_in.get(file.content, 0))
            for table in self.tables
            for number, files in self.in_effect(table).items()
            for file in files
        }

    @cached_property
    def _repeated_in(self) -> dict[str, int]:
        live = (delivery for delivery in self.deliveries if delivery.number not in self.withdrawn)
        return {content: delivery.number for delivery in live for content in delivery.repeats}

    @cached_property
    def _files(self) -> dict[str, Files]:
        by_table: dict[str, Files] = {}
        for delivery in self.deliveries:
            number = delivery.number
            for file in delivery.files:
                if number not in self.withdrawn or self._repeated_in.get(file.content, 0) > number:
                    by_table.setdefault(file.table, {}).setdefault(number, []).append(file)
        return by_table
