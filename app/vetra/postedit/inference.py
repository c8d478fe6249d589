"""From each segment's own score to its probability, given the rest of the delivery.

An account of a delivery has four numbers: the levels of its honest and of its post-edited segments, the
share of its blocks that lie in post-edited runs, and the rate of post-editing outside them. Every account
on a grid is weighed by how well it explains the scores, and the answers are averaged over them.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vetra.postedit import priors
from vetra.postedit.blocks import Blocks
from vetra.postedit.features import Floats
from vetra.postedit.model import CELL_SHAPE, CELLS, Doubles, Integers, Model
from vetra.postedit.priors import Accounts

_BLOCKS_WEIGHED = 200  # an even sample of a long delivery settles the account as well as all of it
_DRAWS = 100
_BATCH = 2000
_RATE_FIRMNESS = 150  # in segments; it lets a rate on the grid stand for those about halfway to the next


@dataclass(frozen=True)
class Inference:
    probabilities: Doubles  # by segment
    plausible_counts: Doubles  # of post-edited segments, drawn from the posterior


def infer(
    model: Model, cells: Integers, telling: NDArray[np.bool_], blocks: Blocks, odds_throughout: float
) -> Inference:
    """Only the `telling` segments are evidence, but all get a probability."""
    places = blocks.of_segment[telling] * CELLS + cells[telling]
    histograms = np.bincount(places, minlength=len(blocks) * CELLS).reshape(-1, CELLS).astype(np.float32)
    border = np.mean(model.borders[np.unravel_index(cells, CELL_SHAPE)[0]])
    accounts, run_shares = _draw_accounts(model, float(border), histograms, blocks.links, odds_throughout)
    outside, inside = _block_likelihoods(model, accounts, histograms)
    in_run = _smooth(inside - outside, run_shares, blocks.links)

    ratios = model.chances(accounts.edited_levels) / model.chances(accounts.honest_levels)
    by_cell = in_run @ _updated(priors.RATE_IN_RUN, ratios)
    by_cell += (1 - in_run) @ _updated(accounts.scatter_rates[:, None], ratios)

    rates = _plausible_rates(in_run, accounts.scatter_rates)
    return Inference(by_cell[blocks.of_segment, cells] / _DRAWS, np.bincount(blocks.of_segment) @ rates)


def _plausible_rates(in_run: Doubles, scatter_rates: Doubles) -> Doubles:
    """By block and account: a rate of post-editing, drawn from between the points of the grid as well."""
    chance = np.random.default_rng(0)
    inside = chance.beta(*priors.RATES_IN_RUNS, _DRAWS)
    outside = chance.beta(_RATE_FIRMNESS * scatter_rates, _RATE_FIRMNESS * (1 - scatter_rates))
    return np.where(chance.random(in_run.shape) < in_run, inside, outside)


def _draw_accounts(
    model: Model, border: float, histograms: Floats, links: Doubles, odds_throughout: float
) -> tuple[Accounts, Doubles]:
    """Accounts in proportion to their posterior, and the share of runs in each."""
    grid, log_prior = priors.all_accounts(border)
    run_shares, run_weights = priors.all_run_shares(int(histograms.sum()), odds_throughout)
    stride = -(-len(links) // _BLOCKS_WEIGHED)
    outside, inside = _block_likelihoods(model, grid, histograms[::stride])
    steps = _filter(inside - outside, run_shares, links[::stride] ** stride)
    log_likelihood = outside.sum(axis=0) + sum(np.log(fit) for _, _, fit in steps)
    trust = 1 / np.hypot(1, histograms[::stride].sum() / priors.MOST_EFFECTIVE_SEGMENTS)
    log_posterior = trust * log_likelihood + log_prior + np.log(run_weights)
    cumulative = np.exp(log_posterior - log_posterior.max()).cumsum()
    drawn = np.searchsorted(cumulative, (np.arange(_DRAWS) + 0.5) / _DRAWS * cumulative[-1])
    shares, rest = np.unravel_index(drawn, log_posterior.shape)
    return Accounts(*(column[rest] for column in grid)), run_shares[shares, 0]


def _block_likelihoods(model: Model, accounts: Accounts, histograms: Floats) -> list[Doubles]:
    """By block and account: the log likelihood of its scores outside a run, and inside one."""
    used = histograms.any(axis=0)
    shifts, shift_chances = np.array(list(priors.BLOCK_SHIFTS.items())).T

    def chances(levels: Doubles) -> Floats:
        """By shift, cell and account."""
        distinct, places = np.unique(levels, return_inverse=True)
        return np.array([model.chances(distinct + shift)[:, used].T for shift in shifts], np.float32)[
            ..., places
        ]

    honest, edited = chances(accounts.honest_levels), chances(accounts.edited_levels)

    def at_rate(rate: Floats) -> Doubles:
        table = np.log(honest + rate * (edited - honest))
        batches = []
        for start in range(0, len(histograms), _BATCH):
            by_shift = histograms[start : start + _BATCH, used] @ table
            top = by_shift.max(axis=0)
            batches.append(top + np.log(np.tensordot(shift_chances, np.exp(by_shift - top), 1)))
        return np.concatenate(batches, dtype=np.float64)

    return [at_rate(np.asarray(rate, np.float32)) for rate in (accounts.scatter_rates, priors.RATE_IN_RUN)]


def _filter(log_ratios: Doubles, run_shares: Doubles, links: Doubles) -> Iterator[tuple[Doubles, ...]]:
    """For each block: the chance of a run before seeing it, the chance after, and how well it fits."""
    after = run_shares
    for ratio, link in zip(np.exp(np.clip(log_ratios, -200, 200)), links, strict=True):
        before = link * after + (1 - link) * run_shares
        fit = before * ratio + (1 - before)
        after = before * ratio / fit
        yield before, after, fit


def _smooth(log_ratios: Doubles, run_shares: Doubles, links: Doubles) -> Doubles:
    """By block and account: the chance of a run, given the blocks on both sides."""
    from_left = np.array([after for _, after, _ in _filter(log_ratios, run_shares, links)])
    backwards = _filter(log_ratios[::-1], run_shares, np.roll(links, -1)[::-1])
    from_right = np.array([before for before, _, _ in backwards])[::-1]
    return _updated(from_left, from_right / (1 - from_right) * (1 - run_shares) / run_shares)


def _updated(prior: Doubles | float, likelihood_ratio: Doubles) -> Doubles:
    return prior * likelihood_ratio / (prior * likelihood_ratio + (1 - prior))
