"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Takes what is being done, the steps finished and the steps in all. It may raise `Cancelled`."""


def unwatched(activity: str, done: int, total: int) -> None:
    """The progress of work that nobody watches."""
