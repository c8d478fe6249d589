"""A vendor's record, for one delivery or over several."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

from vetra.assessment.sampling import CONFIDENCE
from vetra.metrics.effort import Effort, total_effort
from vetra.overview.facts import NO_VENDOR
from vetra.overview.standing import DeliveryStatus


@dataclass(frozen=True)
class Scorecard:
    """A figure is None where there is nothing to work it out from."""

    vendor: str
    statuses: Sequence[DeliveryStatus]
    first_rated: int  # segments that were rated as first delivered
    first_defect_ids: tuple[int, ...]  # those of them that were defective or suspect
    days_out: Mapping[int, float]  # of each batch that has come back, by its id
    efforts: Sequence[Effort]  # of each repair

    @property
    def segments(self) -> int:
        return sum(each.facts.delivery.size for each in self.statuses)

    @property
    def defect_rate(self) -> float | None:
        return len(self.first_defect_ids) / self.first_rated if self.first_rated else None

    @property
    def defect_interval(self) -> tuple[float, float] | None:
        return wilson_interval(len(self.first_defect_ids), self.first_rated) if self.first_rated else None

    def describe_defect_rate(self) -> str:
        if not (interval := self.defect_interval):
            return "Not rated"
        return f"{self.defect_rate:.1%} ({interval[0]:.1%} to {interval[1]:.1%})"

    @property
    def coverage(self) -> float:
        return self.first_rated / self.segments

    @property
    def post_edit_share(self) -> float | None:
        """Of the segments screened, in the deliveries for which that came to a verdict."""
        screened = [
            (share, each.facts.post_editing.checked)
            for each in self.statuses
            if (share := each.facts.post_edit_share) is not None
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
        return fmean(self.days_out.values()) if self.days_out else None

    @property
    def repair_effort(self) -> float | None:
        return total_effort(self.efforts).hter if self.efforts else None


def by_vendor(cards: Iterable[Scorecard]) -> list[Scorecard]:
    """Each vendor's cards summed into one, in the order of their names."""
    groups: dict[str, list[Scorecard]] = {}
    for card in sorted(cards, key=lambda card: (card.vendor == NO_VENDOR, card.vendor.casefold())):
        groups.setdefault(card.vendor, []).append(card)
    return [
        Scorecard(
            vendor,
            [status for card in own for status in card.statuses],
            sum(card.first_rated for card in own),
            tuple(segment_id for card in own for segment_id in card.first_defect_ids),
            {batch_id: days for card in own for batch_id, days in card.days_out.items()},
            [effort for card in own for effort in card.efforts],
        )
        for vendor, own in groups.items()
    ]


def wilson_interval(found: int, trials: int) -> tuple[float, float]:
    """For the rate at which the vendor makes defects. It stays open even when every segment is rated."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (found + z * z / 2) / (trials + z * z)
    reach = z * sqrt(found * (trials - found) / trials + z * z / 4) / (trials + z * z)
    return max(0.0, centre - reach), min(1.0, centre + reach)
