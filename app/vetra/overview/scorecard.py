"""A vendor's record over all its deliveries."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

from vetra.assessment.sampling import CONFIDENCE
from vetra.overview.standing import DeliveryStatus

NO_VENDOR = "No vendor named"


@dataclass(frozen=True)
class Scorecard:
    """A figure is None where there is nothing to work it out from."""

    vendor: str
    statuses: Sequence[DeliveryStatus]
    first_rated: int  # segments that were rated as first delivered
    first_defect_ids: tuple[int, ...]  # those of them that were defective or suspect
    days_out: Sequence[float]  # of each batch that has come back
    repairs: int
    repair_effort: float | None  # HTER

    @property
    def segments(self) -> int:
        return sum(each.facts.delivery.size for each in self.statuses)

    @property
    def defect_rate(self) -> float | None:
        return len(self.first_defect_ids) / self.first_rated if self.first_rated else None

    @property
    def defect_interval(self) -> tuple[float, float] | None:
        return wilson_interval(len(self.first_defect_ids), self.first_rated) if self.first_rated else None

    @property
    def coverage(self) -> float:
        return self.first_rated / self.segments

    @property
    def post_edit_share(self) -> float | None:
        """Over the deliveries that could be screened, each by its size."""
        screened = [
            (share, each.facts.delivery.size)
            for each in self.statuses
            if (share := each.facts.post_editing.share) is not None
        ]
        return fmean(*zip(*screened, strict=True)) if screened else None

    @property
    def signed_off(self) -> int:
        return sum(bool(each.sign_off) for each in self.statuses)

    @property
    def rounds_to_acceptance(self) -> float | None:
        rounds = [each.facts.round for each in self.statuses if each.sign_off]
        return fmean(rounds) if rounds else None

    @property
    def turnaround(self) -> float | None:
        return fmean(self.days_out) if self.days_out else None


def wilson_interval(found: int, trials: int) -> tuple[float, float]:
    """For the rate at which the vendor makes defects. It stays open even when every segment is rated."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (found + z * z / 2) / (trials + z * z)
    reach = z * sqrt(found * (trials - found) / trials + z * z / 4) / (trials + z * z)
    return max(0.0, centre - reach), min(1.0, centre + reach)
