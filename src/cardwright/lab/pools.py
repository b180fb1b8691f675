"""The two places, other than this process, where a batch can be played."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from cardwright.errors import InputError, needs_extra
from cardwright.remedies import Remedy
from cardwright.support.workers import WorkerDied, WorkerPool

PATIENCE = 10  # seconds, for a scheduler to answer or to find a worker


class Pool(Protocol):
    far_away: bool  # its workers cannot read this machine's files

    def size(self) -> int: ...
    def submit(self, work: Callable[..., Any], *given: object) -> Any: ...
    def finishes(self, future: Any, seconds: float) -> bool: ...
    def result(self, future: Any) -> Any: ...
    def close(self) -> None: ...


class Processes(WorkerPool):
    """Workers on this machine."""

    far_away = False

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._count = count

    def size(self) -> int:
        return self._count

    def finishes(self, future: Future[Any], seconds: float) -> bool:
        return bool(wait([future], seconds).done)

    def result(self, future: Future[Any]) -> Any:
        try:
            return future.result()
        except WorkerDied:
            raise InputError(
                "A worker process died: it was killed, or ran out of memory. Try again.",
                Remedy("To use fewer at once", "jobs"),
            ) from None


class Cluster:
    """Someone's Dask cluster. It plays a lost worker's batches again by itself."""

    far_away = True

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(needs_extra("A cluster needs Dask", "dask")) from None
        dask: Any = distributed
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        self._lost = (OSError, CancelledError, dask.client.ClosedClientError)
        self._killed, self._wait = dask.KilledWorker, dask.wait
        self._client = dask.Client.__new__(dask.Client)  # in two steps, so that one that fails can be closed
        try:
            self._client.__init__(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError):
            self.close()
            raise InputError(
                f"No Dask scheduler answered at {address}. Give the address that `dask scheduler` printed."
            ) from None
        self._threads, self._counted_at = 1, -float("inf")
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            self.close()
            raise InputError(f"The cluster has no workers. Start one with: dask worker {address}") from None

    def size(self) -> int:
        if time.monotonic() > self._counted_at + PATIENCE:
            with self._explaining():
                self._threads = max(1, sum(self._client.nthreads().values()))
            self._counted_at = time.monotonic()
        return self._threads

    def submit(self, work: Callable[..., Any], *given: object) -> Any:
        with self._explaining():
            return self._client.submit(work, *given, pure=False)

    def finishes(self, future: Any, seconds: float) -> bool:
        with self._explaining(), self._client.as_current(), suppress(TimeoutError):
            self._wait(future, timeout=seconds)
        return bool(future.done())

    def result(self, future: Any) -> Any:
        with self._explaining():
            return future.result()

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except self._killed:
            raise InputError(
                "One batch of games killed every worker that took it.",
                Remedy("To see why", "scheduler", leave_out=True),
            ) from None
        except ImportError as error:
            raise InputError(f"The cluster needs the same packages as this machine: {error}.") from None
        except self._lost:
            raise InputError(f"Lost touch with the Dask scheduler at {self._address}.") from None
