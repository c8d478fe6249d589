"""Looking at each returned text as a repair: against the text before it, its history and the engines."""

from collections import defaultdict
from functools import lru_cache

from vetra.marks import Mark
from vetra.model import Delivery
from vetra.repairs.concerns import UNASKED, Repair, concerns_about
from vetra.review_terms import Verdict
from vetra.workflows.repairs.batches import shown
from vetra.workflows.repairs.return_plan import ReturnLine
from vetra.workflows.texts import engine_texts
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.review import decision
from vetra_db.tables.texts import segment, version

_FAULTS_OF_MEANING = ("Mistranslation", "Omission", "Addition", "Untranslated")
_NEEDS_NEW_WORDS = int(Mark.DEFECTIVE | Mark.SUSPECT | Mark.MT_CONFIRMED | Mark.DOUBTFUL_REPAIR)


def with_concerns(connection: Connection, lines: list[ReturnLine]) -> list[ReturnLine]:
    segment_ids = [line.target.segment_id for line in lines if line.target and line.reading.answer.text]
    at_fault, earlier = _meaning_at_fault(connection, segment_ids), earlier_texts(connection, segment_ids)

    @lru_cache(maxsize=1)
    def engines_for(delivery: Delivery) -> dict[str, list[str | None]]:
        return engine_texts(connection, delivery)

    def screened(line: ReturnLine) -> ReturnLine:
        if not (target := line.target) or not (line.is_repair or line.is_held):
            return line
        outputs = engines_for(target.delivery).items()
        engines = {name: text for name, texts in outputs if (text := texts[target.line - 1])}
        key = target.segment_id
        repair = Repair(
            target.current, line.reading.answer.text, key in at_fault, earlier.get(key, ()), engines
        )
        concerns = concerns_about(repair) + ([UNASKED] if target.row_id is None else [])
        return line._replace(concerns=tuple(concerns)) if concerns else line

    return list(map(screened, lines))


def earlier_texts(connection: Connection, segment_ids: list[int] | range) -> dict[int, list[str]]:
    """The texts that each segment had before its current one."""
    found = defaultdict(list)
    columns = fetch_columns(connection, version, ["segment_id", "text", "tags"], segment_id=segment_ids)
    for segment_id, text, tags in zip(*columns, strict=True):
        found[segment_id].append(shown(text, tags))
    return {segment_id: texts[:-1] for segment_id, texts in found.items() if len(texts) > 1}


def _meaning_at_fault(connection: Connection, segment_ids: list[int]) -> set[int]:
    """Her category says what was wrong. Without one, a low score means that the meaning was."""
    ids, version_ids, marks = fetch_columns(
        connection, segment, ["id", "version_id", "marks"], id=segment_ids
    )
    decided = fetch_columns(
        connection, decision, ["version_id", "category"], version_id=version_ids, verdict=Verdict.REPAIR.value
    )
    categories = dict(zip(*decided, strict=True))
    return {
        segment_id
        for segment_id, version_id, own in zip(ids, version_ids, marks, strict=True)
        if (
            category in _FAULTS_OF_MEANING
            if (category := categories.get(version_id))
            else own & _NEEDS_NEW_WORDS
        )
    }
