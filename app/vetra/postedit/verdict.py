"""What the evidence comes to for a whole delivery, and how to say it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from vetra.wording import counted, listed

FLAG_FROM = 0.5

_MOSTLY = 0.75
_NEGLIGIBLE_SHARE = 0.08  # honest references of WMT come close to this
_MOST_SHARE_TO_CLEAR = 0.25
_FEWEST_TO_ACCUSE, _FEWEST_TO_CLEAR, _USUALLY_ENOUGH = 5, 20, 200


class PostEditVerdict(StrEnum):
    POST_EDITED = "post-edited"
    PARTLY_POST_EDITED = "partly-post-edited"
    CANNOT_TELL = "cannot-tell"
    NO_EVIDENCE = "no-evidence"
    NOT_CHECKED = "not-checked"

    @property
    def accuses(self) -> bool:
        return self in (PostEditVerdict.POST_EDITED, PostEditVerdict.PARTLY_POST_EDITED)

    @property
    def label(self) -> str:
        return self.replace("-", " ").replace("post edited", "post-edited").capitalize()


class EngineFigures(NamedTuple):
    name: str
    covered: int  # segments
    likeness: float | None  # on average, from 0 to 1
    identical: int
    flagged: int  # and put down to this engine


@dataclass(frozen=True)
class Summary:
    """Shares are of the segments checked. `low` to `high` is a 90% interval."""

    engines: tuple[EngineFigures, ...] = ()
    segments: int = 0
    checked: int = 0  # are translated, and have an engine's output to compare with
    telling: int = 0  # also have enough wording to be evidence, and are not repeats
    among_rivals: bool = False
    suspect: str | None = None  # the engine that the delivery leans to most, however little
    stands_out: bool = True  # from its rivals
    share: float | None = None
    low: float = 0.0
    high: float = 1.0
    suspect_is_delivery: bool = False  # and not an engine

    @property
    def verdict(self) -> PostEditVerdict:
        if not self.engines:
            return PostEditVerdict.NOT_CHECKED
        if self.share is None:
            return PostEditVerdict.CANNOT_TELL
        if self.low > _NEGLIGIBLE_SHARE and self.telling >= _FEWEST_TO_ACCUSE:
            return (
                PostEditVerdict.POST_EDITED if self.share >= _MOSTLY else PostEditVerdict.PARTLY_POST_EDITED
            )
        is_clear = self.share <= _NEGLIGIBLE_SHARE and self.high <= _MOST_SHARE_TO_CLEAR
        if is_clear and self.telling >= _FEWEST_TO_CLEAR:
            return PostEditVerdict.NO_EVIDENCE
        return PostEditVerdict.CANNOT_TELL

    @property
    def engine(self) -> str | None:
        """The suspect, where a real share of the delivery more likely than not comes from it."""
        return self.suspect if (self.share or 0) > _NEGLIGIBLE_SHARE else None

    @property
    def headline(self) -> str:
        label = self.verdict.label
        if self.suspect_is_delivery:
            label = label.replace("Post-edited", "Copied").replace("post-edited", "copied")
        return f"{label} from {self.suspect}" if self.verdict.accuses else label

    @property
    def interval(self) -> str:
        return f"{self.low:.0%} to {self.high:.0%}"

    @property
    def explanation(self) -> str:
        scope = f"the {counted(self.checked, 'segment')} checked"
        if self.verdict is PostEditVerdict.NOT_CHECKED:
            return "No engine output is loaded for this language."
        if self.suspect_is_delivery and self.share is not None:
            return (
                f"About {self.share:.0%} ({self.interval}) of {scope} are closer to {self.suspect} than "
                "independent work would be. The text alone cannot show which of the two came first."
            )
        if self.verdict.accuses:
            return (
                f"About {self.share:.0%} ({self.interval}) of {scope} began as machine translation. "
                f"Of the engines loaded, {self.suspect} fits best."
            )
        if self.verdict is PostEditVerdict.NO_EVIDENCE:
            compared = [each.name for each in self.engines if each.covered]
            return (
                f"As a whole, {scope} are no closer to machine translation than translators' own work is. "
                f"This covers only the engines loaded: {listed(compared)}."
            )
        if self.telling < _FEWEST_TO_CLEAR:
            return f"Too little to go on: {counted(self.telling, 'segment')} had enough wording to compare."
        leaning = f" They lean towards {self.engine}." if self.engine else ""
        return f"Anything from {self.interval} of {scope} may have been post-edited.{leaning}"

    @property
    def advice(self) -> list[str]:
        """What would make the evidence stronger."""
        if self.verdict is PostEditVerdict.NOT_CHECKED:
            return ["Export the source, have two or three public engines translate it, and load the results."]
        if self.suspect_is_delivery:
            return [] if self.among_rivals else ["Load engine output, in case both began from one engine."]
        unsure = self.verdict is PostEditVerdict.CANNOT_TELL
        unusable = [each.name for each in self.engines if not each.covered]
        hints = {
            f"Check the language and line order of {listed(unusable)}: no line could be compared.": bool(
                unusable
            ),
            "Add a second engine: wording that only one engine produced is the best evidence.": (
                len(self.engines) == 1 and self.checked > 0
            ),
            "Add another engine: those loaded are nearly the same, or do not cover the same text.": (
                len(self.engines) > 1 and self.checked > 0 and not self.among_rivals
            ),
            "Add more engines: the text is as close to the others, so the one used may not be loaded.": (
                bool(self.engine) and self.among_rivals and not self.stands_out
            ),
            f"Load engine output for more lines: {self.checked:,} of {self.segments:,} could be checked.": (
                self.checked < _MOSTLY * self.segments
            ),
            "Screen more text from this vendor: a few hundred whole sentences usually settle it.": (
                unsure and self.telling < _USUALLY_ENOUGH
            ),
        }
        found = [hint for hint, applies in hints.items() if applies]
        return found or (["Add another engine, and read the most telling segments."] if unsure else [])
