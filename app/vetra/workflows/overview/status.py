"""Where each delivery stands."""

from collections.abc import Iterator, Sequence
from datetime import date

from vetra.model import Delivery
from vetra.overview.facts import Facts, SignOff
from vetra.overview.standing import DeliveryStatus, status_of
from vetra.postedit.verdict import Summary
from vetra.workflows.checks.findings import FindingCounts, finding_counts
from vetra.workflows.postedit.verdicts import verdicts_by_delivery
from vetra.workflows.project import Project
from vetra.workflows.ratings.spot_checks import latest_spot_checks
from vetra.workflows.stored_settings import settings_of
from vetra.workflows.texts import list_deliveries
from vetra_db.queries import overview as queries
from vetra_db.queries.batches import batches_by_delivery
from vetra_db.rows import Connection, fetch
from vetra_db.tables.signoff import sign_off


def delivery_statuses(project: Project, name: str | None = None) -> list[DeliveryStatus]:
    """Of all deliveries in the order of import, or only of the one named."""
    return statuses_for(project, list_deliveries(project, name))


def statuses_for(project: Project, deliveries: Sequence[Delivery]) -> list[DeliveryStatus]:
    with project.reading() as connection:
        return statuses_of(connection, deliveries)


def statuses_of(connection: Connection, deliveries: Sequence[Delivery]) -> list[DeliveryStatus]:
    settings = settings_of(connection)
    return [status_of(facts, settings) for facts in facts_of(connection, deliveries)]


def facts_of(connection: Connection, deliveries: Sequence[Delivery]) -> Iterator[Facts]:
    totals, signed = _mark_totals(connection, deliveries), _sign_offs(connection, deliveries)
    findings, samples = finding_counts(connection), latest_spot_checks(connection, deliveries)
    batches, screened = batches_by_delivery(connection), verdicts_by_delivery(connection)
    for delivery in deliveries:
        sample, sent = samples.get(delivery.id), batches.get(delivery.id, [])
        yield Facts(
            delivery,
            totals[delivery.id],
            post_editing=screened.get(delivery.id, Summary()),
            file_errors=findings.get(delivery.id, FindingCounts()).file_errors,
            round=sent[-1].round if sent else 0,
            overdue=bool(sent and sent[-1].due_on and date.fromisoformat(sent[-1].due_on) < date.today()),
            spot_check=sample.result if sample else None,
            mqm_penalty=sample.penalty if sample else None,
            sign_off=signed.get(delivery.id),
        )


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
