"""Setting a colleague's work on a delivery beside her own."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from vetra.marks import Mark
from vetra.model import Decision, Origin, Segment
from vetra.review_terms import Verdict
from vetra.text import folded
from vetra.workflows.postedit.flags import Ruling
from vetra.workflows.ratings.storing import NewRating
from vetra.workflows.reviewers.plan import Contribution, Kind, State
from vetra.workflows.reviewers.work import Work
from vetra.workflows.versioning import NewVersion
from vetra_db.rows import Row

_VERDICTS = {Verdict.ACCEPT: "Accept", Verdict.REPAIR: "Repair", Verdict.UNDECIDED: "Reopen"}
_RULINGS = {Ruling.CONFIRM: "MT confirmed", Ruling.DISMISS: "MT flag dismissed"}
_EMPTY, _DISPUTED = "(empty)", "Disputed by the vendor"


class _Found(NamedTuple):
    kind: Kind
    text: str
    theirs: str
    mine: str  # empty unless it stands against theirs
    author: str
    value: Any


@dataclass(frozen=True)
class Comparison:
    """Of one segment."""

    segment: Segment  # hers
    mine: Work
    theirs: Work
    is_new: Callable[[str, int], bool]  # whether a table's row was made after the hand-over
    my_ratings: Callable[[Row], NewRating]
    their_ratings: Callable[[Row], NewRating]

    def contributions(self) -> Iterator[Contribution]:
        segment, line = self.segment, self.segment.line
        text, my_texts = self.theirs.texts(line)[-1], self.mine.texts(line)
        correction = list(self._correction(text))
        for found in [
            *correction,
            *self._ruling(text),
            *self._decision(text),
            *self._ratings(),
            *self._dismissals(text),
        ]:
            state = State.CONFLICT if found.mine else State.NEW
            # A rating keeps its worth on an earlier text: it counts in the first-pass defect rate.
            is_at_home = found.text in my_texts if found.kind is Kind.RATING else found.text == my_texts[-1]
            if found.kind is not Kind.TEXT and not is_at_home:
                follows = correction and found.text == text
                state = (
                    (State.WITH_TEXT if correction[0].mine else State.NEW) if follows else State.OTHER_TEXT
                )
            yield Contribution(found.kind, state, segment.delivery, line, segment.source, *found[1:])

    def _correction(self, text: str) -> Iterator[_Found]:
        line = self.segment.line
        version, current = self.theirs.versions[line][-1], self.mine.texts(line)[-1]
        was_merged = any(
            (each.text, each.tags, each.author) == (version.text, version.tags, version.author)
            for each in self.mine.versions[line]
        )
        if (
            version.origin is Origin.DELIVERED
            or not self.is_new("version", version.id)
            or was_merged
            or text == current
        ):
            return
        against = ""
        if current not in self.theirs.texts(line):
            against = current or _EMPTY
        elif standing := self._my_own_stand(current):
            against = f"{standing}: {current}"
        new = NewVersion(
            self.segment.id, version.text, version.tags, version.origin, version.author or "", version.round
        )
        yield _Found(Kind.TEXT, text, text or _EMPTY, against, new.author, new)

    def _my_own_stand(self, text: str) -> str:
        """What a new text would sweep away, in words."""
        if Mark.SENT in self.segment.marks:
            return "With the vendor"
        if Mark.DISPUTED in self.segment.marks:
            return _DISPUTED
        if decided := self._my_own_decision(text):
            return _in_words(decided)
        return _RULINGS[Ruling.CONFIRM] if self._my_own_ruling(text) is Ruling.CONFIRM else ""

    def _my_own_decision(self, text: str) -> Decision | None:
        """Her standing decision, unless the colleague had seen it."""
        place = self.segment.line, text
        mine = _decisions(self.mine.decisions.get(place, ()))
        return mine[-1] if mine and mine[-1] not in _decisions(self.theirs.decisions.get(place, ())) else None

    def _decision(self, text: str) -> Iterator[_Found]:
        place = self.segment.line, text
        rows, mine = self.theirs.decisions.get(place), _decisions(self.mine.decisions.get(place, ()))
        if not rows or not self.is_new("decision", rows[-1].id):
            return
        (decided,) = _decisions(rows[-1:])
        if decided in mine or (mine and _in_words(mine[-1]) == _in_words(decided)):
            return
        own = self._my_own_decision(text)
        # Any decision ends a dispute, and theirs may be older than the vendor's objection.
        is_disputed = Mark.DISPUTED in self.segment.marks and text == self.mine.texts(place[0])[-1]
        against = _in_words(own) if own else _DISPUTED * is_disputed
        if decided.verdict is Verdict.ACCEPT and self._my_own_ruling(text) is Ruling.CONFIRM:
            against = _RULINGS[Ruling.CONFIRM]
        yield _Found(Kind.DECISION, text, _in_words(decided), against, decided.author, decided)

    def _my_own_ruling(self, text: str) -> Ruling | None:
        place = self.segment.line, text
        mine, theirs = (
            [row.ruling for row in work.rulings.get(place, ())] for work in (self.mine, self.theirs)
        )
        return Ruling(mine[-1]) if mine and mine[-1:] != theirs[-1:] else None

    def _ruling(self, text: str) -> Iterator[_Found]:
        place = self.segment.line, text
        for row in self.theirs.rulings.get(place, [])[-1:]:
            ruling, own = Ruling(row.ruling), self._my_own_ruling(text)
            if not self.is_new("mt_ruling", row.id) or (place in self.mine.rulings and not own):
                return
            against, decided = _RULINGS[own] if own else "", self._my_own_decision(text)
            if ruling is Ruling.CONFIRM and decided and decided.verdict is Verdict.ACCEPT:
                against = _in_words(decided)
            yield _Found(Kind.MT_RULING, text, _RULINGS[ruling], against, row.author, ruling)

    def _ratings(self) -> Iterator[_Found]:
        for text in dict.fromkeys(self.theirs.texts(self.segment.line)):
            place = self.segment.line, text
            new = [row for row in self.theirs.ratings.get(place, ()) if self.is_new("rating", row.id)]
            mine = _by_rater(map(self.my_ratings, self.mine.ratings.get(place, ())))
            for slot, given in _by_rater(map(self.their_ratings, new)).items():
                theirs, own = _scores(given), _scores(mine.get(slot, []))
                if theirs != own:
                    yield _Found(Kind.RATING, text, theirs, own, given[0].rater.name, given)

    def _dismissals(self, text: str) -> Iterator[_Found]:
        place = self.segment.line, text
        is_mine = text in self.mine.texts(self.segment.line)
        standing = {
            (row.check_id, row.message)
            for row in self.mine.findings.get(place, ())
            if row.dismissed_by is None
        }
        for row in self.theirs.findings.get(place, ()):
            finding = row.check_id, row.message
            if (
                row.dismissed_by is not None
                and self.is_new("finding", row.id)
                and (finding in standing or not is_mine)
            ):
                yield _Found(Kind.DISMISSAL, text, f"Dismissed: {row.message}", "", row.dismissed_by, finding)


def _decisions(rows: Sequence[Row]) -> list[Decision]:
    return [
        Decision(Verdict(row.verdict), row.category, row.severity, row.note, row.author, row.made_at)
        for row in rows
    ]


def _in_words(decision: Decision) -> str:
    details = ", ".join(
        filter(None, [decision.category, decision.severity, decision.note and f"“{decision.note}”"])
    )
    return _VERDICTS[decision.verdict] + f" ({details})" * bool(details)


def _by_rater(ratings: Iterator[NewRating]) -> dict[object, list[NewRating]]:
    """By what `store_ratings` would replace."""
    found: dict[object, list[NewRating]] = defaultdict(list)
    for each in ratings:
        found[folded(each.rater.name), each.rater.unnamed, each.given.kind, each.request_id].append(each)
    return found


def _scores(ratings: Sequence[NewRating]) -> str:
    said = [
        f"{each.given.score:g}" + f" “{each.given.comment}”" * bool(each.given.comment) for each in ratings
    ]
    return f"{ratings[0].rater.name}: {', '.join(said)}" if ratings else ""
