"""Gathering what a workbook says about each of its segments."""

from collections.abc import Sequence

from vetra.formats.inline import with_tags
from vetra.marks import Mark
from vetra.model import Delivery
from vetra.repairs import reasons
from vetra.repairs.concerns import FOR_THE_VENDOR
from vetra.repairs.values import Request
from vetra.workflows.checks.findings import findings_by_version
from vetra.workflows.decisions import decisions_by_version
from vetra.workflows.ratings.reading import error_spans_by_version
from vetra.workflows.repairs.batches import shown
from vetra.workflows.texts import as_tags, source_of
from vetra_db.queries.batches import segments_to_send
from vetra_db.rows import Connection, Row, fetch, fetch_columns
from vetra_db.tables.batches import batch, batch_row


def requests_for(connection: Connection, delivery: Delivery, segment_ids: Sequence[int]) -> list[Request]:
    """In line order."""
    segments = segments_to_send(connection, segment_ids)
    version_ids = [segment.version_id for segment in segments]
    source = source_of(connection, delivery.source_set_id)
    findings = findings_by_version(connection, version_ids)
    error_spans = error_spans_by_version(connection, version_ids)
    decisions = decisions_by_version(connection, version_ids)
    histories = _histories(connection, segments)
    requests = []
    for segment_id, version_id, marks, da, text, tags in segments:
        index = segment_id - delivery.first_segment_id
        found = [each for each in findings.get(version_id, ()) if each.severity != "note"]
        errors = error_spans.get(version_id, [])
        decision = decisions[version_id][-1] if version_id in decisions else None
        messages = [each.message for each in found]
        grounds = reasons.Grounds(text, marks, da, decision, messages, errors, histories.get(version_id, ""))
        spans = [span for each in found for span in each.spans] + [each.span for each in errors if each.span]
        requests.append(
            Request(
                segment_id,
                version_id,
                delivery.file_name,
                index + 1,
                source.docs[index],
                with_tags(source.texts[index], source.tags[index]),
                shown(text, tags),
                [reasons.past_tags(span, as_tags(tags)) for span in spans],
                reasons.reason(grounds),
                reasons.context(source, index),
                unruled=bool(marks & Mark.DISPUTED.value),
            )
        )
    return requests


def _histories(connection: Connection, segments: Sequence[Row]) -> dict[int, str]:
    """By version, what became of it when it last came back."""
    rounds = dict(zip(*fetch_columns(connection, batch, ["id", "round"]), strict=True))
    histories = {}
    for row in fetch(connection, batch_row, segment_id=[segment.id for segment in segments]):
        if row.repair_version_id:
            concerns = [message for check, message in row.concerns or () if check in FOR_THE_VENDOR]
            histories[row.repair_version_id] = reasons.after_repair(rounds[row.batch_id], concerns)
        elif row.outcome:
            histories[row.version_id] = reasons.after_no_repair(rounds[row.batch_id], row.comment)
    return histories
