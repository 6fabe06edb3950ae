"""A warehouse's stored state, read together and refused when a part of it is lost."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from vouch.core.clock import stamp
from vouch.core.deliveries import RecordedBuild
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.core.warehouse import Warehouse
from vouch.loading.catalog import read_tables
from vouch.loading.raw_zone import RawZone
from vouch.loading.timeline import Timeline
from vouch.quality.builds import read_builds

FURTHEST_AHEAD = timedelta(days=10 * 365)


@dataclass(frozen=True)
class State:
    warehouse: Warehouse
    raw: RawZone
    timeline: Timeline
    builds: list[RecordedBuild]

    @classmethod
    def read(cls, warehouse: Warehouse, project: Project, history: Path | None = None) -> "State":
        raw = RawZone(warehouse.raw, read_tables(project.path) if project.takes_deliveries else [])
        timeline = raw.timeline()
        builds = read_builds(history or warehouse.history, warehouse, timeline.deliveries)
        return cls(warehouse, raw, timeline, builds)

    @property
    def last_published(self) -> RecordedBuild | None:
        return next((build for build in reversed(self.builds) if build.is_published), None)

    @property
    def last_number(self) -> int:
        """Of the last delivery that was ever loaded, even if it is gone."""
        return max([self.timeline.last_number, *(build.last_delivery for build in self.builds)])

    def ignored_runs(self, now: datetime | None) -> list[int]:
        """Those made from a withdrawn delivery or under a wrong clock are nothing to judge by."""
        return [
            build.run_number
            for build in self.builds
            if self.timeline.rests_on_withdrawn(build) or (now and _is_mistake(build.run_at, now))
        ]

    def losses(self, *, accept_lost_history: bool = False) -> list[str]:
        """What is missing, each with the way back."""
        warehouse, restore = self.warehouse, "is missing. Restore it from a backup"
        known = {delivery.number for delivery in self.timeline.deliveries}
        losses = [
            f"{warehouse.raw / f'{number:06}'} {restore}, or give the delivery up with "
            f"`vouch withdraw {number}`."
            for number in range(1, self.last_number + 1)
            if number not in known
        ]
        was_built = warehouse.is_lost(warehouse.history) or warehouse.work.exists()
        has_history = self.builds or accept_lost_history or warehouse.is_on_server()
        if (was_built or warehouse.published.exists()) and not has_history:
            losses.append(
                f"{warehouse.history} {restore}, or build with --new-history, which forgets all "
                "earlier runs and compares with the published file."
            )
        if warehouse.is_lost(warehouse.waivers):
            losses.append(f"{warehouse.waivers} {restore}, or create it empty to drop all waivers.")
        if warehouse.is_lost(self.raw.withdrawals):
            losses.append(f"{self.raw.withdrawals} {restore}, or withdraw those deliveries again.")
        return losses

    def refuse_wrong_clock(self, now: datetime) -> None:
        if now > datetime.now(UTC) + FURTHEST_AHEAD:
            raise Refusal(f"--as-of {stamp(now)} is over ten years from now. Check the year.")
        for delivery in reversed(self.timeline.deliveries):
            if now < delivery.loaded_at and delivery.number not in self.timeline.withdrawn:
                raise Refusal(
                    f"The clock reads {stamp(now)}, but delivery {delivery.number} was loaded at "
                    f"{stamp(delivery.loaded_at)}, and time cannot run backwards. Correct the "
                    "clock or --as-of. If that load had the wrong time, withdraw it and resend it."
                )
        ignored = self.ignored_runs(now)
        for build in reversed(self.builds):
            if now < build.run_at and build.run_number not in ignored:
                raise Refusal(
                    f"The clock reads {stamp(now)}, but the last build was at "
                    f"{stamp(build.run_at)}. Correct the clock or --as-of: time cannot run "
                    "backwards."
                )


def _is_mistake(moment: datetime, now: datetime) -> bool:
    """Whether a moment has not come yet, while the clock in use has."""
    return now <= datetime.now(UTC) + timedelta(days=1) < moment
