"""What a delivery can be compared with. The delivery is the reference, and the other text the hypothesis."""

from typing import Literal, NamedTuple, cast, get_args

Kind = Literal["engine", "delivery", "previous", "delivered"]


class Comparand(NamedTuple):
    kind: Kind
    which: str = ""  # an engine's name, or a delivery's id

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.which}" if self.which else self.kind


PREVIOUS_VERSION = Comparand("previous")
AS_DELIVERED = Comparand("delivered")


def column_key(metric_id: str, comparand: Comparand) -> str:
    """`chrf:engine:ONLINE-B`, `bleu:delivery:2`, `hter:previous`."""
    return f"{metric_id}:{comparand.key}"


def parse_column_key(key: str) -> tuple[str, Comparand] | None:
    """None for the key of a column that is not a metric's."""
    metric_id, _, comparand = key.partition(":")
    kind, _, which = comparand.partition(":")
    return (metric_id, Comparand(cast(Kind, kind), which)) if kind in get_args(Kind) else None
