"""What is known about one delivery, gathered from every part of the project."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from vetra.assessment.mqm import Penalty
from vetra.assessment.sampling import SampleResult
from vetra.marks import FILTERS, Filter, Mark
from vetra.model import Delivery
from vetra.postedit.verdict import PostEditVerdict, Summary
from vetra.repairs.open_repairs import is_open

NO_VENDOR = "No vendor named"
OPEN_REPAIRS = "open-repairs"


@cache
def _keys_of(marks: int) -> list[str]:
    return [key for key, each in FILTERS.items() if each.matches(marks)] + [OPEN_REPAIRS] * is_open(marks)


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
    post_editing: Summary = field(default_factory=Summary)
    file_errors: int = 0  # findings about the file as a whole
    round: int = 0
    overdue: bool = False
    spot_check: SampleResult | None = None  # the latest
    mqm_penalty: Penalty | None = None  # in that sample
    sign_off: SignOff | None = None  # the latest, if the text is still what was signed

    @cached_property
    def counts(self) -> Counter[str]:
        """By each filter's key, and `OPEN_REPAIRS`."""
        counts: Counter[str] = Counter()
        for marks, size in self.mark_totals.items():
            for key in _keys_of(marks):
                counts[key] += size
        return counts

    def count(self, wanted: str | Filter) -> int:
        if isinstance(wanted, str):
            return self.counts[wanted]
        return sum(size for marks, size in self.mark_totals.items() if wanted.matches(marks))

    @property
    def rated(self) -> int:
        return self.delivery.size - self.count("unscored")

    @property
    def coverage(self) -> float:
        return self.rated / self.delivery.size

    @property
    def post_edit_share(self) -> float | None:
        """Only where screening came to a verdict."""
        screened = self.post_editing
        return None if screened.verdict is PostEditVerdict.CANNOT_TELL else screened.share

    def without_screening(self) -> "Facts":
        """As a vendor may see them: of post-editing, only what she has confirmed."""
        totals: Counter[int] = Counter()
        for marks, size in self.mark_totals.items():
            totals[marks & ~int(Mark.POST_EDITED | Mark.UNEDITED_MT)] += size
        return replace(self, mark_totals=totals, post_editing=Summary())
