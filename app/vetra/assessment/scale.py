"""Scores that were not given out of 100."""

from dataclasses import replace

from vetra.assessment.questions import Choice, Question
from vetra.assessment.score_rows import ScoreSheet
from vetra.errors import VetraError

OUT_OF = {
    "100": "They are on the DA scale, and all very low",
    "10": "Marks out of 10",
    "5": "Marks out of 5",
    "1": "Fractions, or percentages as Excel stores them",
}
_FEWEST_TELLING_SCORES = 5
_FEWEST_TELLING_VALUES = 3


def on_da_scale(sheet: ScoreSheet, out_of: str | None) -> ScoreSheet:
    """Taken as they stand, marks out of 5 or Excel's percentages would make every segment defective."""
    scores = [row.score for row in sheet.rows]
    highest = max(scores, default=0)
    if out_of is None:
        are_fractions = highest <= 1 and any(0 < score < 1 for score in scores)
        is_telling = len(scores) >= _FEWEST_TELLING_SCORES and len(set(scores)) >= _FEWEST_TELLING_VALUES
        if are_fractions or (highest <= 10 and is_telling):
            choices = [Choice(top, meaning) for top, meaning in OUT_OF.items() if int(top) >= highest]
            raise Question(f"no score is above {highest:g}. What are they out of?", "out_of", choices)
        return sheet
    if highest > int(out_of):
        raise VetraError(f"a score of {highest:g} cannot be out of {out_of}.")
    return replace(
        sheet, rows=[row._replace(score=round(row.score * 100 / int(out_of), 9)) for row in sheet.rows]
    )
