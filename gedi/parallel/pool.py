"""What the runner needs of worker processes, wherever they are."""

from collections.abc import Callable
from typing import Any, Protocol


class WorkerDied(Exception):
    """The process that had a task is gone, perhaps because of that task."""


class Pool(Protocol):
    task_seconds: float  # of work, that make a task worth sending

    @property
    def width(self) -> int:
        """How many tasks run at a time."""

    def submit(self, function: Callable[[bytes], Any], parcel: bytes) -> Any:
        """Returns a ticket for `result`."""

    def result(self, ticket: Any, seconds: float) -> Any:
        """Raises TimeoutError or WorkerDied."""

    def revive(self) -> None:
        """Get ready for more tasks after a death."""

    def close(self) -> None:
        """Drop the work that is left."""
