"""Screening one delivery against engine outputs."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vetra.postedit.letters import bare
from vetra.postedit.model import Doubles, Model, shipped_model
from vetra.postedit.panel import by_coverage, is_unrelated, likeness
from vetra.postedit.verdict import FLAG_FROM, EngineFigures, Summary
from vetra.postedit.weighing import WEIGHED, Sitting, weigh

# However honest the work around it, a segment is never given lower log odds than these before its own
# score is added. A repair is a fresh occasion to paste from an engine.
_LEAST_ODDS_AS_DELIVERED, _LEAST_ODDS_AS_REPAIRED = -6.0, -3.0
# A translator hits on the whole of an engine's sentence about once in fifty, whatever other engines wrote.
_WHOLE_SENTENCE_LETTERS, _WHOLE_SENTENCE_SCORE = 15, 3.9
_FEWEST_REPAIRS_TO_POOL = 12  # among fewer, one pasted repair would cast doubt on the honest ones
_CLEAR_LEAD = 0.6  # in log odds a segment, over the best rival
_SLIGHT_COVERAGE = 50  # an engine is judged on the lines it covers, but a few cannot make it the suspect
_MOST_TELLING = 30


@dataclass(frozen=True)
class Work:
    """A delivery's text, and what is known of how it was made. Each sequence is in line order."""

    sources: Sequence[str]
    targets: Sequence[str]
    docs: Sequence[str | None] | None = None
    translators: Sequence[str | None] | None = None
    repaired: Collection[int] = ()  # the places, from 0, of segments that were translated again later


@dataclass(frozen=True)
class Screening:
    """Each array is in line order. A segment that could not be checked has NaN and no engine."""

    probabilities: Doubles
    engines: NDArray[np.object_]
    unedited: NDArray[np.bool_]  # flagged, and changed in no more than punctuation, spacing and case
    most_telling: list[int]  # places, strongest first
    summary: Summary

    @property
    def flagged(self) -> NDArray[np.bool_]:
        return self.probabilities >= FLAG_FROM


def screen(
    work: Work,
    engines: Mapping[str, Sequence[str | None]],
    *,
    suspect: str | None = None,
    model: Model | None = None,
) -> Screening:
    """An engine has None for the lines it lacks. With a `suspect`, the other engines are only its rivals."""
    whole = _bare_texts(work, engines, suspect)
    checked = np.array(
        [target != source for source, target in zip(whole.sources, whole.targets, strict=True)], bool
    )
    checked &= np.isfinite([whole.alike[name] for name in ([suspect] if suspect else engines)]).any(axis=0)
    repaired = np.isin(np.arange(len(checked)), list(work.repaired))
    weighed, counts = np.zeros(len(checked), WEIGHED), np.zeros(1)
    weighed[["probability", "lead", "engine"]] = np.nan, np.nan, None
    for chosen, weigh_part in (checked & ~repaired, _weigh_delivered), (checked & repaired, _weigh_repairs):
        # Scores against different sets of engines lie at different levels, so each set is weighed apart.
        for lines in by_coverage(whole.alike, chosen):
            weighed[lines], part_counts = weigh_part(whole.only(lines), suspect, model or shipped_model())
            counts = counts + part_counts
    probabilities = weighed["probability"].round(3)
    return Screening(
        probabilities,
        weighed["engine"],
        weighed["identical"] & (probabilities >= FLAG_FROM),
        _most_telling(weighed),
        _summary(whole, weighed[checked], counts),
    )


def _bare_texts(work: Work, engines: Mapping[str, Sequence[str | None]], suspect: str | None) -> Sitting:
    sources, targets, unknown = bare(work.sources), bare(work.targets), [None] * len(work.targets)
    pairs = zip(work.docs or unknown, work.translators or unknown, strict=True)
    documents: list[Hashable] = [pair if any(pair) else None for pair in pairs]
    outputs = {name: bare([text or "" for text in texts]) for name, texts in engines.items()}
    for name, texts in outputs.items():
        if name != suspect and is_unrelated(sources, targets, texts):
            outputs[name] = [""] * len(texts)
    alike = {name: likeness(targets, texts) for name, texts in outputs.items()}
    return Sitting(sources, targets, documents, outputs, alike)


def _weigh_delivered(sitting: Sitting, suspect: str | None, model: Model) -> tuple[NDArray[Any], Doubles]:
    weighed, counts = weigh(sitting, suspect, model)
    weighed["probability"] = np.maximum(
        weighed["probability"], _taken_alone(weighed, _LEAST_ODDS_AS_DELIVERED)
    )
    return weighed, counts


def _weigh_repairs(sitting: Sitting, suspect: str | None, model: Model) -> tuple[NDArray[Any], Doubles]:
    """Apart from the work around them, which was done at another time and perhaps in another way."""
    weighed, counts = weigh(sitting, suspect, model)
    alone = _taken_alone(weighed, _LEAST_ODDS_AS_REPAIRED)
    if len(weighed) < _FEWEST_REPAIRS_TO_POOL:
        weighed["probability"] = alone
        return weighed, alone.sum(keepdims=True)
    weighed["probability"] = np.maximum(weighed["probability"], alone)
    return weighed, counts


def _taken_alone(weighed: NDArray[Any], prior_log_odds: float) -> Doubles:
    copied = weighed["identical"] & (weighed["length"] >= _WHOLE_SENTENCE_LETTERS)
    scores = np.where(copied, np.maximum(weighed["score"], _WHOLE_SENTENCE_SCORE), weighed["score"])
    return np.exp(-np.logaddexp(0, -prior_log_odds - scores), dtype=np.float64)


def _most_telling(weighed: NDArray[Any]) -> list[int]:
    """Flagged segments come first, and among them those that say most by themselves."""
    places = np.flatnonzero(weighed["telling"] & (weighed["score"] > 0))
    order = np.lexsort((-weighed["score"][places], weighed["probability"][places] < FLAG_FROM))
    return list(map(int, places[order[:_MOST_TELLING]]))


def _summary(whole: Sitting, checked: NDArray[Any], plausible_counts: Doubles) -> Summary:
    figures = [
        EngineFigures(
            name,
            covered=(covered := int(np.isfinite(alike).sum())),
            likeness=round(float(np.nanmean(alike)), 3) if covered else None,
            identical=int((alike == 1).sum()),
            flagged=int(((checked["engine"] == name) & (checked["probability"] >= FLAG_FROM)).sum()),
        )
        for name, alike in whole.alike.items()
    ]
    summary = Summary(tuple(figures), len(whole.targets), len(checked))
    if not len(checked):
        return summary
    low, share, high = np.quantile(plausible_counts / len(checked), [0.05, 0.5, 0.95]).round(3).tolist()
    rivalled = checked[np.isfinite(checked["lead"])]

    def leaning(engine: EngineFigures) -> tuple[float, float]:
        traced = checked["probability"][checked["engine"] == engine.name]
        return engine.flagged / (engine.covered + _SLIGHT_COVERAGE), traced.sum()

    return replace(
        summary,
        telling=int(checked["telling"].sum()),
        among_rivals=2 * len(rivalled) >= len(checked),
        suspect=max(figures, key=leaning).name,
        stands_out=bool(rivalled["probability"] @ (rivalled["lead"] - _CLEAR_LEAD) >= 0),
        share=share,
        low=low,
        high=high,
    )
