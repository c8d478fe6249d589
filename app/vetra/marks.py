"""The yes-or-no facts about a segment's current version, and the rules that follow from them."""

from dataclasses import dataclass
from enum import IntFlag
from typing import Any


class Mark(IntFlag):
    """Stored in project files: add members at the end, and never renumber."""

    DEFECTIVE = 1 << 0
    SUSPECT = 1 << 1
    OK = 1 << 2
    RATERS_DISAGREE = 1 << 3
    ERROR = 1 << 4
    WARNING = 1 << 5
    POST_EDITED = 1 << 6  # flagged by screening, and not dismissed
    UNEDITED_MT = 1 << 7
    MT_CONFIRMED = 1 << 8
    DECLARED_MT = 1 << 9
    ACCEPTED = 1 << 10
    SEND_BACK = 1 << 11
    SENT = 1 << 12  # in a batch, and not answered yet
    DISPUTED = 1 << 13  # the vendor objects, and she has not ruled
    REPAIRED = 1 << 14
    CORRECTED = 1 << 15
    DOUBTFUL_REPAIR = 1 << 16  # it changed next to nothing, or nobody asked for it


NO_MARKS = Mark(0)
BANDS = Mark.DEFECTIVE | Mark.SUSPECT | Mark.OK
POST_EDIT_MARKS = Mark.POST_EDITED | Mark.UNEDITED_MT | Mark.MT_CONFIRMED
DECIDED = Mark.ACCEPTED | Mark.SEND_BACK
_SENDS_BACK = Mark.DEFECTIVE | Mark.SUSPECT | Mark.ERROR | Mark.MT_CONFIRMED | Mark.SEND_BACK
_DRAWS_ATTENTION = (
    _SENDS_BACK
    | Mark.WARNING
    | Mark.POST_EDITED
    | Mark.RATERS_DISAGREE
    | Mark.DISPUTED
    | Mark.DOUBTFUL_REPAIR
)


def band_of(marks: Mark) -> str:
    return ((marks & BANDS).name or "unscored").lower()


@dataclass(frozen=True)
class Filter:
    title: str
    any_of: Mark = NO_MARKS
    none_of: Mark = NO_MARKS
    until_rated_ok: Mark = NO_MARKS  # like `any_of`, for as long as the version has not passed

    def matches(self, marks: Any) -> Any:
        """Answers for one segment's marks, or for an array of them."""
        allowed = (marks & int(self.none_of)) == 0
        if not self.any_of:
            return allowed
        wanted = (marks & int(self.any_of)) != 0
        if self.until_rated_ok:
            wanted |= (marks & int(self.until_rated_ok | Mark.OK)) == int(self.until_rated_ok)
        return allowed & wanted


FILTERS = {
    "all": Filter("All segments"),
    "flagged": Filter("Flagged", _DRAWS_ATTENTION, Mark.ACCEPTED),
    "to-review": Filter("To review", _DRAWS_ATTENTION, DECIDED | Mark.SENT, until_rated_ok=Mark.REPAIRED),
    "to-repair": Filter("Next batch", _SENDS_BACK, Mark.ACCEPTED | Mark.SENT),
    "defective": Filter("Defective", Mark.DEFECTIVE),
    "suspect": Filter("Suspect", Mark.SUSPECT),
    "ok": Filter("OK", Mark.OK),
    "unscored": Filter("Unscored", none_of=BANDS),
    "raters-disagree": Filter("Raters disagree", Mark.RATERS_DISAGREE),
    "errors": Filter("Errors", Mark.ERROR),
    "warnings": Filter("Warnings", Mark.WARNING),
    "post-edited": Filter("Post-edit flags", Mark.POST_EDITED),
    "mt-confirmed": Filter("MT confirmed", Mark.MT_CONFIRMED),
    "declared-mt": Filter("Marked MT in the file", Mark.DECLARED_MT),
    "accepted": Filter("Accepted", Mark.ACCEPTED),
    "marked": Filter("Marked for repair", Mark.SEND_BACK),
    "sent": Filter("With the vendor", Mark.SENT),
    "disputed": Filter("Disputed", Mark.DISPUTED),
    "repaired": Filter("Repaired", Mark.REPAIRED),
    "corrected": Filter("Corrected here", Mark.CORRECTED),
}
