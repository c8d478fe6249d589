"""A scatter plot in the theme's colours. Import this only when one is shown: pyqtgraph is slow to load."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy, QWidget

from vetra_ui.theme import colour
from vetra_ui.widgets.basics import STRETCH, column, label, refill, row, tooltip

_MOST_POINTS = 3000  # in a series; more would only slow the painting
_SYMBOLS = {"o": "●", "t1": "▲", "s": "■", "d": "◆"}
_POINT_SIZE, _POINT_OPACITY = 7, 150


@dataclass(frozen=True)
class Series:
    title: str
    meaning: str  # a colour's name; each series has a shape of its own as well
    x: ArrayLike
    y: ArrayLike
    keys: ArrayLike  # what `opened` and `describe` get for each point, such as its segment's id


class Scatter(QWidget):
    def __init__(
        self,
        name: str,
        opened: Callable[[int], object] | None = None,
        describe: Callable[[int], str] | None = None,
    ) -> None:
        super().__init__()
        self._opened, self._describe = opened, describe
        self._legend, self._x_title, self._y_title = QWidget(), label(role="muted"), label(role="muted")
        self._x_title.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._view = pyqtgraph.PlotWidget(enableMenu=False)
        self._view.setMouseEnabled(x=False, y=False)
        self._view.hideButtons()
        self._view.setMinimumHeight(130)
        self._view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._view.setAccessibleName(name)
        self.setLayout(layout := column(self._legend, self._y_title, self._view, self._x_title, spacing=2))
        layout.setStretchFactor(self._view, 1)

    def show_series(
        self,
        series: Sequence[Series],
        x_title: str,
        y_title: str,
        *,
        square: tuple[float, float] | None = None,
    ) -> None:
        """Call it again when the theme changes. `square` gives both axes one range, and a diagonal."""
        self._x_title.setText(f"{x_title} →")
        self._y_title.setText(f"↑ {y_title}")
        self._view.clear()
        self._view.setBackground(colour("surface"))
        for side in ("left", "bottom"):
            self._view.getAxis(side).setPen(colour("line"))
            self._view.getAxis(side).setTextPen(colour("muted"))
        if square:
            self._view.setRange(xRange=square, yRange=square, padding=0.03)
            self._view.plot(square, square, pen=pyqtgraph.mkPen(colour("muted"), style=Qt.PenStyle.DashLine))
        else:
            self._view.enableAutoRange()
        keys = []
        for each, (symbol, glyph) in zip(series, _SYMBOLS.items(), strict=False):
            self._view.addItem(self._points(each, symbol))
            keys.append(label(f"{glyph} {each.title}", each.meaning, wrap=False))
        refill(self._legend, row(*keys, STRETCH, spacing=14))

    def _points(self, series: Series, symbol: str) -> Any:
        x, y, keys = np.asarray(series.x, float), np.asarray(series.y, float), np.asarray(series.keys)
        known = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
        shown = known[:: len(known) // _MOST_POINTS + 1]
        fill = QColor(colour(series.meaning))
        fill.setAlpha(_POINT_OPACITY)
        points = pyqtgraph.ScatterPlotItem(
            x[shown],
            y[shown],
            data=keys[shown],
            symbol=symbol,
            size=_POINT_SIZE,
            pen=None,
            brush=fill,
            hoverable=True,
            hoverSize=_POINT_SIZE + 4,
            tip=None,
        )
        points.sigHovered.connect(self._hovered)
        points.sigClicked.connect(self._clicked)
        return points

    def _hovered(self, item: Any, points: Sequence[Any]) -> None:
        if len(points) and self._describe:
            self._view.setToolTip(tooltip(self._describe(int(points[0].data()))))

    def _clicked(self, item: Any, points: Sequence[Any]) -> None:
        if len(points) and self._opened:
            self._opened(int(points[0].data()))
