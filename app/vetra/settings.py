"""A project's settings. The dialog and the `settings` command are both built from this list."""

from dataclasses import dataclass, field, fields
from typing import Any

from vetra.errors import VetraError
from vetra.marks import NO_MARKS, Mark


def _setting(default: float | bool, label: str, highest: float = 100) -> Any:
    return field(default=default, metadata={"label": label, "highest": highest})


@dataclass(frozen=True)
class Settings:
    defective_below: float = _setting(25.0, "A mean DA score is defective below")
    suspect_below: float = _setting(50.0, "A mean DA score is suspect below")
    post_editing_allowed: bool = _setting(False, "The contract allows post-editing (flag only unedited MT)")
    repair_days: int = _setting(7, "Days that a vendor has for a repair batch", 365)
    mqm_pass_mark: float = _setting(10.0, "Most MQM penalty points per 1,000 words", 1000)
    most_defect_percent: float = _setting(2.5, "Most defective or suspect segments, in % of those rated")
    least_coverage_percent: float = _setting(0.0, "Least share of segments rated, in %")

    def __post_init__(self) -> None:
        for setting in fields(self):
            if not 0 <= getattr(self, setting.name) <= (highest := setting.metadata["highest"]):
                raise VetraError(f"{setting.name} must be from 0 to {highest}.")
        if self.defective_below > self.suspect_below:
            raise VetraError("The threshold for defective must not be above the one for suspect.")

    def band(self, da: float | None) -> Mark:
        if da is None:
            return NO_MARKS
        # A mean of exactly 50 must pass, whatever the order in which it was summed.
        da = round(da, 9)
        return (
            Mark.DEFECTIVE
            if da < self.defective_below
            else Mark.SUSPECT
            if da < self.suspect_below
            else Mark.OK
        )
