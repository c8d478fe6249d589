"""Small projects for tests."""

from vetra.formats.values import ReadOptions, Unit
from vetra.marks import BANDS
from vetra.model import Source
from vetra.settings import Settings
from vetra.workflows.marking import set_marks
from vetra.workflows.reanalysis import analyse_text
from vetra.workflows.storing import NewDelivery, add_delivery, add_engine_output, add_source
from vetra.workflows.texts import Original, all_deliveries
from vetra_db.rows import fetch
from vetra_db.tables import metadata
from vetra_db.tables.texts import segment


def deliver(
    project, sources, targets, *, name="de", vendor="Vendor North", lang="de", docs=None, engines=None
):
    """Add a delivery as a text file would bring it, analysed, and return it."""
    with project.change(f"Import {name}") as change:
        source = Source(list(sources), [()] * len(sources), list(docs or [None] * len(sources)))
        source_set_id = add_source(change, source, "en")
        original = Original(
            f"{name}.txt", "".join(f"{text}\n" for text in targets).encode(), ReadOptions(), ""
        )
        units = [Unit(text) for text in targets]
        delivery_id = add_delivery(change, NewDelivery(name, vendor, lang, source_set_id, units, original))
        for engine, texts in (engines or {}).items():
            add_engine_output(change, engine, lang, source_set_id, texts)
        added = [delivery for delivery in all_deliveries(change.connection) if delivery.id == delivery_id]
        analyse_text(change, added)
    return added[0] if added else None


def contents(project):
    """Every row of the project, but for its history."""
    with project.reading() as connection:
        tables = [table for table in metadata.sorted_tables if not table.name.startswith("history")]
        return {table.name: fetch(connection, table) for table in tables}


def set_means(change, segment_ids, means):
    """Mean scores with no ratings behind them, for what needs only numbers to sort and bands to count."""
    change.update(segment, segment_ids, da=means)
    set_marks(change, segment_ids, BANDS, [Settings().band(mean) for mean in means])
