"""A few threads, each of which has a sample of its own to put faults into."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from vouch.analysis.prove.injection import Injector
from vouch.analysis.prove.relations import Probe
from vouch.dbt_bridge.plan import DbtResult

Found = TypeVar("Found")


class Pool:
    """The samples are alike, so no result depends on the thread that found it."""

    def __init__(self, new_sample: Callable[[], Injector]) -> None:
        self._new_sample, self._own = new_sample, threading.local()
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
        self._baselines: dict[Probe, DbtResult] = {}

    def start(self, work: Callable[[Injector], Found]) -> Future[Found]:
        return self._threads.submit(lambda: work(self._sample()))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _sample(self) -> Injector:
        if not hasattr(self._own, "sample"):
            self._own.sample = self._new_sample()
            self._own.sample.baselines = self._baselines
        sample: Injector = self._own.sample
        return sample
