"""Signing deliveries off, overriding what stands in the way, and withdrawing a signature."""

from collections.abc import Sequence

from vetra.errors import VetraError
from vetra.model import Delivery
from vetra.wording import listed
from vetra.workflows.overview.status import statuses_of
from vetra.workflows.project import Project
from vetra_db.queries.overview import newest_version_id
from vetra_db.tables import signoff as tables


def sign_off(project: Project, deliveries: Sequence[Delivery], reason: str = "") -> None:
    """A reason is a note for a delivery that is ready, and an override for one that is not."""
    with project.change(f"Sign off {listed([each.name for each in deliveries], 3)}") as change:
        for status in statuses_of(change.connection, deliveries):
            delivery = status.facts.delivery
            if status.sign_off:
                continue
            if status.obstacles and not reason.strip():
                raise VetraError(
                    f"{delivery.name} is not ready. {status.grounds} "
                    "To sign it off all the same, give a reason (--reason)."
                )
            change.insert_row(
                tables.sign_off,
                delivery_id=delivery.id,
                newest_version_id=newest_version_id(change.connection, delivery.segment_ids),
                reason=reason.strip(),
                overridden=status.obstacles,
                author=change.author,
                made_at=change.made_at,
            )


def withdraw_sign_off(project: Project, deliveries: Sequence[Delivery]) -> None:
    with project.change(
        f"Withdraw the sign-off of {listed([each.name for each in deliveries], 3)}"
    ) as change:
        change.delete(tables.sign_off, delivery_id=[delivery.id for delivery in deliveries])
