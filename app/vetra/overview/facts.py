"""What is known about one delivery, gathered from every part of the project."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from vetra.marks import FILTERS, Filter
from vetra.model import Delivery


@dataclass(frozen=True)
class PostEditing:
    verdict: str = "not-checked"
    share: float | None = None
    engine: str | None = None


@dataclass(frozen=True)
class SignOff:
    author: str
    made_at: int
    reason: str
    overridden: Mapping[str, str]  # the obstacles that stood in the way: kind and wording


@dataclass(frozen=True)
class Facts:
    delivery: Delivery
    mark_totals: Mapping[int, int]  # how many segments have each combination of marks
    post_editing: PostEditing = PostEditing()
    round: int = 0
    due_on: date | None = None  # of the batch that is with the vendor
    spot_check: str | None = None  # the latest one's verdict
    mqm_penalty: float | None = None
    sign_off: SignOff | None = None  # the latest, if the text is still what was signed

    def count(self, wanted: str | Filter) -> int:
        chosen = FILTERS[wanted] if isinstance(wanted, str) else wanted
        return sum(size for marks, size in self.mark_totals.items() if chosen.matches(marks))

    @property
    def rated(self) -> int:
        return self.delivery.size - self.count("unscored")

    @property
    def coverage(self) -> float:
        return self.rated / self.delivery.size
