"""Rated deliveries for the tests of the overview."""

from tests.building import deliver
from vetra.workflows.ratings.rating import OwnRating, RatingTask, rate
from vetra_resources import ROOT

SOURCES = (ROOT / "demo" / "source.en.txt").read_text("utf-8").splitlines()[:4]
TARGETS = {
    lang: (ROOT / "demo" / "deliveries" / name).read_text("utf-8").splitlines()[:4]
    for lang, name in {"de": "German.txt", "es": "Spanish.txt"}.items()
}


def rated(project, scores, *, lang="de", vendor="Vendor North", **more):
    """Four sound segments in two documents, with these scores for the first of them."""
    delivery = deliver(
        project, SOURCES, TARGETS[lang], name=lang, lang=lang, vendor=vendor, docs="aabb", **more
    )
    for segment_id, score in zip(delivery.segment_ids, scores, strict=False):
        rate(project, RatingTask(segment_id), OwnRating(score, "rater-1"))
    return delivery
