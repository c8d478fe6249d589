"""Small pieces of English that messages share."""

from collections.abc import Sequence
from datetime import datetime


def counted(count: int, singular: str, plural: str | None = None) -> str:
    """`1 segment`, `1,997 segments`."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def listed(items: Sequence[object], most: int = 5) -> str:
    """`a, b and c`, or `a, b, c, d, e and 12 more`."""
    names = [str(item) for item in items[:most]]
    if len(items) > most:
        names.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def score_text(da: float) -> str:
    """Cut and not rounded, so that 49.97 never reads as the 50 that passes."""
    return f"{int(round(da * 10, 6)) / 10:g}"


def local_time(timestamp: int) -> str:
    return f"{datetime.fromtimestamp(timestamp):%Y-%m-%d %H:%M}"
