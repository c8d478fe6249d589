"""The evidence report: one self-contained file."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path

import numpy as np

from vetra.errors import VetraError
from vetra.marks import Mark
from vetra.metrics.tokens import writing_for
from vetra.model import Delivery
from vetra.postedit.flores import FloresFigure, flores_figure
from vetra.reporting import charts
from vetra.reporting.page import PdfPrinter, render_page
from vetra.saving import save_files
from vetra.workflows.postedit.evidence import Evidence, gather, stored_findings
from vetra.workflows.project import Project

_MOST_EXAMPLES = 20
_MOST_BLEU_PAIRS = 6000


class Audience(StrEnum):
    VENDOR = "vendor"  # confirmed segments only, and no MT text to copy from
    INTERNAL = "internal"


def flores_of(evidence: Evidence) -> FloresFigure:
    """On the evidence's sample, thinned further where there are many engines."""
    sample, delivery = evidence.sample, evidence.delivery
    step = -(-len(sample.segments) * len(sample.outputs) // _MOST_BLEU_PAIRS) or 1
    return flores_figure(
        [each.target for each in sample.segments[::step]],
        {name: texts[::step] for name, texts in sample.outputs.items()},
        writing_for(delivery.lang, delivery.script),
    )


def evidence_page(project: Project, delivery: Delivery, audience: Audience) -> str:
    with project.reading() as connection:
        found = stored_findings(connection, delivery)
        if audience is Audience.VENDOR:
            confirmed = np.flatnonzero(found.marks & Mark.MT_CONFIRMED.value).tolist()
            if not confirmed:
                raise VetraError(
                    f"No flag on {delivery.name} is confirmed, so there is nothing to put to its vendor. "
                    "Confirm some first, or write the report for your own use (--internal)."
                )
            rank = {place: position for position, place in enumerate(found.telling_places)}
            confirmed.sort(key=lambda place: rank.get(place, len(rank)))
            found = replace(found, telling_places=confirmed[:_MOST_EXAMPLES])
        return page_of(gather(connection, delivery, found), audience)


def page_of(evidence: Evidence, audience: Audience) -> str:
    delivery, summary, sample = evidence.delivery, evidence.summary, evidence.sample
    if not summary.engines and not evidence.whole.declared:
        raise VetraError(f"There is no evidence on {delivery.name}. Load an engine's output first (add-mt).")
    cells = [charts.Cell(each.name, each.size, each.share) for each in evidence.documents]
    points = [
        charts.Point(x, y, "bad" if flagged else "plain")
        for x, y, flagged in zip(sample.to_others, sample.to_suspect, sample.flagged, strict=True)
        if np.isfinite(x + y)
    ]
    axes = "Closeness to the nearest other engine", f"Closeness to {summary.suspect}"
    return render_page(
        "evidence.html",
        title=f"Evidence of {'copying' if summary.suspect_is_delivery else 'post-editing'}: {delivery.name}",
        subtitle=delivery.vendor,
        evidence=evidence,
        internal=audience is Audience.INTERNAL,
        examples=evidence.examples[:_MOST_EXAMPLES],
        flores=flores_of(evidence),
        strip=charts.strip("The share in each document", cells),
        plot=charts.scatter_plot("Closeness of each segment", points, *axes) if points else None,
    )


def save_page(page: str, path: Path, print_pdf: PdfPrinter, *, overwrite: bool = False) -> None:
    if (suffix := path.suffix.lower()) not in (".html", ".pdf"):
        raise VetraError(f"{path.name} names no format of an evidence report. End the name in .html or .pdf.")
    save_files({path: print_pdf(page) if suffix == ".pdf" else page.encode()}, overwrite=overwrite)
