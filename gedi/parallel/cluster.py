"""The workers of a Dask cluster, which see the same files as this machine."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from gedi.errors import GediError, cause
from gedi.parallel.pool import WorkerDied
from gedi.version import __version__

_PATIENCE = 10  # seconds to wait for the scheduler, and then for its first worker
_RECOUNT = 5  # seconds between counts of the workers, which come and go
_turn = threading.Lock()


class Cluster:
    task_seconds = 0.5

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise GediError(
                "A scheduler needs Dask. In GEDI's folder, run: pip install '.[cluster]'"
            ) from None
        self._address, self._died = address, distributed.KilledWorker
        self._width, self._counted = 1, 0.0
        try:
            self._client: Any = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise GediError(f"No Dask scheduler answers at {address}: {cause(error)}.") from None
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    @property
    def width(self) -> int:
        if time.monotonic() > self._counted + _RECOUNT:
            self._width, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return max(1, self._width)

    def submit(self, function: Callable[[bytes], Any], parcel: bytes) -> Any:
        return self._client.submit(_in_turn, function, parcel, pure=False)

    def result(self, ticket: Any, seconds: float) -> Any:
        """The scheduler itself repeats a task whose worker dies, a few times."""
        # Dask's own short timeouts race with the result on a busy machine, and raise at random.
        end = time.monotonic() + seconds
        while not ticket.done():
            if time.monotonic() > end:
                raise TimeoutError
            time.sleep(0.002)
        try:
            return ticket.result()
        except self._died:
            raise WorkerDied from None
        except CancelledError:
            raise GediError(f"The scheduler at {self._address} has gone.") from None

    def revive(self) -> None:
        """That is up to the cluster."""

    def close(self) -> None:
        self._client.close()

    def _check_workers(self) -> None:
        def version() -> str:  # local, so that it is sent whole to a worker that lacks GEDI
            from gedi.version import __version__

            return __version__

        try:
            self._client.wait_for_workers(1, _PATIENCE)
            versions = self._client.run(version, on_error="return")
        except TimeoutError:
            raise GediError(f"The scheduler at {self._address} has no workers.") from None
        for worker, theirs in versions.items():
            if theirs != __version__:
                raise GediError(
                    f"The worker {worker} needs GEDI {__version__}, and says: {theirs}."
                )


def _in_turn(function: Callable[[bytes], Any], parcel: bytes) -> Any:
    """Jobs count on having a process to themselves, and a Dask worker may have several threads."""
    with _turn:
        return function(parcel)
