"""Where each delivery stands."""

from collections.abc import Sequence

from vetra.model import Delivery
from vetra.overview.facts import Facts, SignOff
from vetra.overview.standing import DeliveryStatus, status_of
from vetra.workflows.project import Project
from vetra.workflows.stored_settings import settings_of
from vetra.workflows.texts import list_deliveries
from vetra_db.queries import overview as queries
from vetra_db.rows import Connection, fetch
from vetra_db.tables.signoff import sign_off


def delivery_statuses(project: Project, name: str | None = None) -> list[DeliveryStatus]:
    """Of all deliveries in the order of import, or only of the one named."""
    deliveries = list_deliveries(project, name)
    with project.reading() as connection:
        return statuses_of(connection, deliveries)


def statuses_of(connection: Connection, deliveries: Sequence[Delivery]) -> list[DeliveryStatus]:
    settings = settings_of(connection)
    totals, signed = _mark_totals(connection, deliveries), _sign_offs(connection, deliveries)
    return [
        status_of(Facts(delivery, totals[delivery.id], sign_off=signed.get(delivery.id)), settings)
        for delivery in deliveries
    ]


def _mark_totals(connection: Connection, deliveries: Sequence[Delivery]) -> dict[int, dict[int, int]]:
    totals = {delivery.id: {0: delivery.size} for delivery in deliveries}
    first = min((delivery.segment_ids.start for delivery in deliveries), default=0)
    end = max((delivery.segment_ids.stop for delivery in deliveries), default=0)
    for delivery_id, marks, size in queries.mark_totals(connection, range(first, end)):
        if delivery_id in totals:
            totals[delivery_id][marks] = size
            totals[delivery_id][0] -= size
    return totals


def _sign_offs(connection: Connection, deliveries: Sequence[Delivery]) -> dict[int, SignOff]:
    latest = {row.delivery_id: row for row in fetch(connection, sign_off)}
    return {
        delivery.id: SignOff(row.author, row.made_at, row.reason, row.overridden)
        for delivery in deliveries
        if (row := latest.get(delivery.id))
        and row.newest_version_id == queries.newest_version_id(connection, delivery.segment_ids)
    }
