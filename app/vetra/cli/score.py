"""`vetra score`: metrics for two plain files."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vetra.cli.metric_options import metrics_option
from vetra.cli.options import PATH, echo_json, echo_table, json_option, progress_line
from vetra.wording import counted

if TYPE_CHECKING:
    from vetra.metrics.scoring import Score


@click.command()
@click.argument("hypothesis", type=PATH)
@click.argument("reference", type=PATH)
@click.option("--lang", metavar="L", help="The language, where the text does not make it plain.")
@metrics_option
@click.option("--segments", is_flag=True, help="Print each line's scores.")
@click.option("--synonyms", type=PATH, help="For METEOR: one set of words a line, or a WordNet folder.")
@click.option("--as-typed", is_flag=True, help="Leave the text out of Unicode NFC, as sacreBLEU does.")
@click.option("--model", metavar="NAME", help="The model of BERTScore and MoverScore.")
@click.option("--layer", type=int, help="The layer of that model.")
@json_option
def score(
    hypothesis: Path,
    reference: Path,
    lang: str | None,
    metric_names: tuple[str, ...],
    segments: bool,
    synonyms: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Score one text file against another, line by line.

    Without --metric, by every metric that needs no model.
    """
    from vetra.metrics.catalogue import find_metrics
    from vetra.metrics.scorer import Settings
    from vetra.workflows.metrics.files import score_files

    metrics = find_metrics(metric_names)
    with progress_line() as progress:
        scores = score_files(
            hypothesis,
            reference,
            metrics,
            Settings(**settings),
            lang=lang,
            synonyms=synonyms,
            progress=progress,
        )
    if segments:
        echo_rows([({"line": line}, each) for line, each in enumerate(scores.by_segment(), start=1)], as_json)
    else:
        echo_scores(scores.totals(), as_json)
    if scores.recomposed_lines:
        click.echo(
            f"Note: {counted(scores.recomposed_lines, 'line')} had to be put into Unicode NFC. "
            "sacreBLEU does not do that; --as-typed gives its numbers.",
            err=True,
        )


def echo_scores(scores: "Sequence[Score]", as_json: bool) -> None:
    if as_json:
        echo_json({each.metric.id: _as_json(each) for each in scores})
        return
    rows = [
        (metric.name, metric.shown(score), metric.shown(mean), metric.direction, signature)
        for metric, score, signature, _, mean in scores
    ]
    echo_table(["Metric", "Score", "Segment mean", "Better", "Signature"], rows)


def _as_json(score: "Score") -> dict[str, object]:
    mean = {} if score.segment_mean is None else {"segment_mean": score.segment_mean}
    return {
        "score": score.score,
        "signature": score.signature,
        "higher_is_better": score.metric.higher_is_better,
        "segments": score.segments,
        **mean,
    }


def echo_rows(rows: Sequence[tuple[dict[str, object], dict[str, float]]], as_json: bool) -> None:
    """Each row says what was scored, and has a score for each metric's id."""
    from vetra.metrics.catalogue import METRICS

    if as_json:
        for labels, scores in rows:
            echo_json(labels | scores)
        return
    labels, scores = rows[0]
    echo_table(
        [*map(str.capitalize, labels), *(METRICS[metric].name for metric in scores)],
        [
            [*labels.values(), *(METRICS[key].shown(value) for key, value in scores.items())]
            for labels, scores in rows
        ],
    )
