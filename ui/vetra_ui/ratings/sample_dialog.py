"""Choosing a sampling plan, with what it can and cannot rule out."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSpinBox

from vetra.assessment.descriptions import describe_plan, describe_risks
from vetra.assessment.sampling import AQLS, DEFAULT_AQL, LARGEST_SEED, Plan, iso_plan, margin_plan
from vetra.settings import Settings
from vetra.workflows.ratings.spot_checks import draw_sample
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, form


class SampleDialog(Dialog):
    def __init__(self, session: Session, settings: Settings) -> None:
        self._session, self._delivery = session, session.chosen_delivery
        self.method, self.aql = QComboBox(), QComboBox()
        self.method.addItems(["An ISO 2859-1 plan", "A margin of error"])
        self.aql.addItems([f"{aql:g}% defects" for aql in AQLS])
        self.aql.setCurrentIndex(AQLS.index(DEFAULT_AQL))
        self.margin = QDoubleSpinBox(
            prefix="± ", suffix=" points", decimals=1, minimum=1, maximum=50, value=5
        )
        self.tolerated = QDoubleSpinBox(suffix="% defects", decimals=1, minimum=0.1, maximum=50)
        self.tolerated.setValue(settings.most_defect_percent)
        self.seed = QSpinBox(maximum=LARGEST_SEED)
        self.seed.setSpecialValueText("The next unused")
        self.plan_text, self._risks = label(), label(role="muted")
        self._fields = form(
            {
                "&Size it by": self.method,
                "&Acceptable quality (AQL)": self.aql,
                "&Margin": self.margin,
                "&Tolerate": self.tolerated,
                "S&eed": self.seed,
            }
        )
        defect = label(f"A defect is a segment rated below {settings.suspect_below:g}.", "muted")
        contents = (self._fields, self.plan_text, self._risks, defect)
        super().__init__(session.window, f"Sample {self._delivery.name}", *contents, action="Draw")
        self.setMinimumWidth(560)
        for changed in (
            self.method.currentIndexChanged,
            self.aql.currentIndexChanged,
            self.margin.valueChanged,
            self.tolerated.valueChanged,
        ):
            changed.connect(self._describe)
        self.accepted.connect(self._draw)
        self._describe()

    def _plan(self) -> Plan:
        if self.method.currentIndex():
            return margin_plan(self._delivery.size, self.margin.value() / 100, self.tolerated.value() / 100)
        return iso_plan(self._delivery.size, AQLS[self.aql.currentIndex()])

    def _describe(self) -> None:
        by_margin = bool(self.method.currentIndex())
        self._fields.setRowVisible(self.aql, not by_margin)
        self._fields.setRowVisible(self.margin, by_margin)
        self._fields.setRowVisible(self.tolerated, by_margin)
        self.plan_text.setText(describe_plan(self._plan()))
        self._risks.setText(describe_risks(self._plan()))
        self.adjustSize()

    def _draw(self) -> None:
        seed = self.seed.value() or None
        self._session.run.change(partial(draw_sample, delivery=self._delivery, plan=self._plan(), seed=seed))
