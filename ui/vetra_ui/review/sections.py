"""The detail pane's sections on a segment's document, engines and past."""

from dataclasses import replace
from functools import partial

from vetra.model import Decision, Origin, Segment, Version
from vetra.review_terms import Verdict
from vetra.wording import local_time
from vetra.workflows.details import EngineComparison, Stage, engine_comparisons, neighbours, stages
from vetra.workflows.project import Project
from vetra_ui.parts import DetailSection
from vetra_ui.widgets.basics import Item, button, label, refill, tooltip
from vetra_ui.widgets.flow import FlowLayout
from vetra_ui.widgets.marked_text import MarkedText, MarkedTextView, highlighted

_VERDICTS = {Verdict.ACCEPT: "Accepted", Verdict.REPAIR: "Marked for repair", Verdict.UNDECIDED: "Reopened"}


class EnginesSection(DetailSection):
    title = "Differences from the engines"
    load = staticmethod(engine_comparisons)

    def present(self, segment: Segment, loaded: list[EngineComparison], chosen: int = 0) -> None:
        compared = loaded[chosen]
        chips = FlowLayout()
        for position, each in enumerate(loaded):
            chip = button(
                f"{each.engine}  {each.closeness:.0f}",
                partial(self.present, segment, loaded, position),
                "chip",
            )
            chip.setToolTip(tooltip(f"Closeness {each.closeness:.0f} of 100\n{each.text}"))
            chip.setCheckable(True)
            chip.setChecked(position == chosen)
            chips.addWidget(chip)
        target = MarkedText.target_of(segment, highlighted(compared.only_in_target, "good"))
        engine = replace(
            target, text=compared.text, tags=(), highlights=highlighted(compared.only_in_engine, "accent")
        )
        refill(
            self,
            chips,
            label("The engine", "muted"),
            MarkedTextView(engine, compared.engine),
            label("The target", "muted"),
            MarkedTextView(target, "Target"),
            spacing=3,
        )


class ContextSection(DetailSection):
    title = "In the document"
    load = staticmethod(neighbours)

    def present(self, segment: Segment, loaded: list[Segment]) -> None:
        items: list[Item] = []
        for each in loaded:
            if each.id == segment.id:
                items.append(label(f"Line {each.line}: this segment", "heading"))
            else:
                texts = (MarkedText.source_of(each), MarkedText.target_of(each))
                items += [label(f"Line {each.line}", "muted"), *map(MarkedTextView, texts)]
        refill(self, *items, spacing=3)


class PastSection(DetailSection):
    title = "History"

    @staticmethod
    def load(project: Project, segment: Segment) -> list[Stage]:
        found = stages(project, segment)
        return found if len(found) > 1 or any(stage.decisions for stage in found) else []

    def present(self, segment: Segment, loaded: list[Stage]) -> None:
        items: list[Item] = []
        for stage in loaded:
            version = stage.version
            items.append(label(_origin_of(version, segment), "muted"))
            if len(loaded) > 1:
                text = MarkedText.target_of(segment, highlighted(stage.changed, "good"))
                items.append(MarkedTextView(replace(text, text=version.text, tags=version.tags)))
            items += [label(_described(decision)) for decision in stage.decisions]
        refill(self, *items, spacing=3)


def _origin_of(version: Version, segment: Segment) -> str:
    what = (
        f"Repaired in round {version.round}"
        if version.origin is Origin.REPAIRED
        else version.origin.capitalize()
    )
    author = version.author or segment.delivery.vendor
    when = local_time(version.made_at or segment.delivery.imported_at)
    return f"{what} by {author}, {when}" if author else f"{what}, {when}"


def _described(decision: Decision) -> str:
    summary = f"{_VERDICTS[decision.verdict]} by {decision.author}, {local_time(decision.made_at)}"
    return " · ".join(filter(None, [summary, decision.category, decision.severity, decision.note]))
