"""What a delivery's predictions rest on, and how the window and the command line put that into words."""

from dataclasses import dataclass

from vetra.estimation.accuracy import FEWEST_RATINGS, Accuracy
from vetra.estimation.meaning import Grasp
from vetra.wording import counted, listed

NOT_A_RATING = "A prediction is not a rating: it sets no band and sends nothing to a vendor."


@dataclass(frozen=True)
class Basis:
    made_at: int
    model: str | None
    grasp: Grasp | None  # None, like `model`, where no encoder was used
    ratings: int  # the delivery's rated segments at the time
    language_ratings: int  # those learned from in its language, its own among them
    borrowed_ratings: int
    accuracy: Accuracy | None
    tested_on_language: bool  # because the delivery had too few ratings of its own

    @property
    def orders(self) -> bool:
        return self.accuracy is None or self.accuracy.beats_chance

    @property
    def verdict(self) -> str:
        if self.accuracy is None:
            return "Untested"
        return "Better than chance" if self.orders else "No better than chance"

    def describe_test(self) -> str:
        if not (found := self.accuracy):
            return (
                f"With fewer than {FEWEST_RATINGS} ratings in this language, the predictions cannot be "
                "tested. Take them as a rough order within this delivery, not as scores."
            )
        where = "its language" if self.tested_on_language else "this delivery"
        text = (
            f"Cross-validated on {counted(found.ratings, 'rated segment')} of {where}: "
            f"Pearson {found.pearson:.2f}, MAE {found.mae:.1f}, RMSE {found.rmse:.1f}."
        )
        if found.defects:
            text += (
                f" The worst-predicted fifth holds {found.defects_in_worst_fifth:,} of the {found.defects:,} "
                f"rated defective or suspect; chance would put a fifth of them there."
            )
        if not self.orders:
            text += (
                " So every segment is given the average, and nothing is ordered by it. More ratings may help."
            )
        return text

    def describe_teachers(self) -> str:
        counts = {"this language": self.language_ratings, "other languages": self.borrowed_ratings}
        teachers = [
            f"{counted(count, 'rated segment')} in {where}" for where, count in counts.items() if count
        ]
        learned = f"Learned from {listed(teachers)}" if teachers else "From constants fitted on MLQE-PE"
        return f"{learned}, {f'with the encoder {self.model}' if self.model else 'without an encoder'}."

    def describe_meaning(self, language: str) -> str:
        """Why there is no meaning match although an encoder was used; empty otherwise."""
        if self.grasp == Grasp.UNKNOWN:
            return (
                f"There is no meaning match: the encoder cannot tell these lines' sources apart. It does not "
                f"know {language}, or the lines do not belong to their sources."
            )
        if self.grasp == Grasp.TOO_FEW_LINES:
            return f"There is no meaning match: too few lines to show whether the encoder knows {language}."
        return ""
