"""Whether one delivery was copied from another. The other takes the place of the suspect engine."""

from dataclasses import replace

import numpy as np

from vetra.errors import VetraError
from vetra.languages import same_language
from vetra.marks import Mark
from vetra.model import Delivery
from vetra.postedit.screening import screen
from vetra.progress import Progress, unwatched
from vetra.workflows.postedit.evidence import Evidence, Findings, gather
from vetra.workflows.postedit.screening import work_of
from vetra.workflows.project import Project
from vetra.workflows.texts import delivery_texts


def comparable(delivery: Delivery, deliveries: list[Delivery]) -> list[Delivery]:
    """The other deliveries of its source, with those in its own language first."""
    others = [
        each for each in deliveries if each.source_set_id == delivery.source_set_id and each != delivery
    ]
    return sorted(
        others, key=lambda each: (not same_language(each.lang, delivery.lang), each.lang != delivery.lang)
    )


def compare_deliveries(
    project: Project, delivery: Delivery, other: Delivery, *, progress: Progress = unwatched
) -> Evidence:
    """Nothing is stored. The engines are the rivals, so what both took from one counts for little."""
    if other not in comparable(delivery, [other]):
        raise VetraError(f"Compare {delivery.name} with another delivery of the same source.")
    progress(f"Comparing {delivery.name} with {other.name}", 0, 0)
    with project.reading() as connection:
        texts = delivery_texts(connection, delivery)
        outputs = texts.engines | {other.name: [*delivery_texts(connection, other).targets]}
        found = screen(work_of(texts), outputs, suspect=other.name)
        findings = Findings(
            replace(found.summary, suspect_is_delivery=True),
            found.probabilities,
            found.engines.tolist(),
            np.asarray(found.flagged * Mark.POST_EDITED.value | found.unedited * Mark.UNEDITED_MT.value),
            found.most_telling,
            lambda places: {name: [lines[place] for place in places] for name, lines in outputs.items()},
        )
        return gather(connection, delivery, findings)
