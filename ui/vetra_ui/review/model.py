"""The grid's model: an array of ids, and the rows of the pages last looked at."""

from collections import OrderedDict

import numpy as np
from PySide6.QtCore import QObject

from vetra.workflows.browsing import Ids
from vetra.workflows.listing import Listed, list_page
from vetra_ui.session import Session
from vetra_ui.widgets.cells import NO_INDEX, CellModel, Index, TableColumn

_PAGE_ROWS = 32
_MOST_PAGES = 64


class SegmentModel(CellModel[Listed]):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__([], parent)
        self._session = session
        self.ids: Ids = np.empty(0, np.int64)
        self._pages: OrderedDict[int, dict[int, Listed]] = OrderedDict()

    def show(self, ids: Ids, columns: list[TableColumn[Listed]]) -> None:
        self.beginResetModel()
        self.ids, self.columns = ids, columns
        self._pages.clear()
        self.endResetModel()

    def forget_rows(self) -> None:
        self._pages.clear()

    def seen_versions(self, segment_ids: Ids) -> dict[int, int]:
        """The version that was fetched for showing, of those of these segments that were."""
        rows = {key: row for page in self._pages.values() for key, row in page.items()}
        return {
            key: rows[key].segment.version_id
            for key in segment_ids[np.isin(segment_ids, list(rows))].tolist()
        }

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.ids)

    def row_at(self, position: int) -> Listed | None:
        if not 0 <= position < len(self.ids):
            return None
        number = position // _PAGE_ROWS
        if number not in self._pages:
            page_ids = self.ids[number * _PAGE_ROWS : (number + 1) * _PAGE_ROWS].tolist()
            rows = list_page(self._session.project, page_ids, self._session.deliveries)
            self._pages[number] = {row.segment.id: row for row in rows}
            if len(self._pages) > _MOST_PAGES:
                self._pages.popitem(last=False)
        return self._pages[number].get(int(self.ids[position]))
