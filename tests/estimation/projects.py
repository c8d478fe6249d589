"""Ratings for the projects of these tests."""

from vetra.workflows.ratings.storing import store_delivered_scores


def rate(project, delivery, da):
    """One score for each of the first lines."""
    scores = [[float(score)] for score in da] + [[]] * (delivery.size - len(da))
    with project.change("Add scores") as change:
        store_delivered_scores(change, delivery, scores)
