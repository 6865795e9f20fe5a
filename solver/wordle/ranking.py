"""Which guesses look best at a glance, so that the search need follow only a few.

A guess sorts the candidates into groups that would be marked alike. Within a group the likeliest
can be guessed next; each of the others has some rivals ahead of it, and must wait the longer the
more there are. Counting rivals gives both an estimate of a guess's cost and a floor under it.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from solver.wordle.patterns import Indices, PatternTable

# More candidates than this are judged by an even sample.
_SAMPLE = 2500
# Up to this many, comparing every pair of candidates is faster than keeping a tally.
_FEW = 64
_BLOCK_CELLS = 1_000_000
# Words of eight letters or more have too many patterns to tally, so a few share each count. That
# makes a guess look slightly worse than it is. A prime keeps similar patterns apart.
_MOST_TALLIED = 4093

_RIVALS = np.arange(_SAMPLE)
# Roughly the further turns that a word adds to its group, by the number of rivals ahead of it.
_WAIT = ((_RIVALS > 0) * (1 + 0.3 * np.log(np.maximum(_RIVALS, 1)))).astype(np.float32)


def rank(
    table: PatternTable,
    candidates: Indices,
    weights: NDArray[np.int64],
    guesses: Indices,
    count: int,
    *,
    last_clue: bool,
    on_rows: Callable[[int], None],
) -> NDArray[np.int32]:
    """Rows of (guess, delayed) for the most promising guesses, best first.

    `delayed` is a floor under the weight of the words that neither the guess nor the next can find.
    The candidates are among the guesses, and both are indices that rise as likelihood falls.
    With `last_clue`, only one guess follows this one, so a word that must wait is lost.
    `on_rows` hears how many rows of the table have been gone through, a block at a time.
    """
    sample = candidates[:: -(-len(candidates) // _SAMPLE)]
    delayed = np.zeros(len(guesses), np.float32)
    waiting = np.zeros(len(guesses), np.float32)
    for words, rivals in _count_rivals(table, sample, guesses):
        weight = weights[words].astype(np.float32)
        delayed += np.einsum("w,wg->g", weight, (rivals > 0).astype(np.float32))
        waiting += np.einsum("w,wg->g", weight, _WAIT.take(rivals))
        on_rows(len(words))
    estimate = delayed.astype(np.float64) * 2**20 if last_clue else waiting
    estimate[np.searchsorted(guesses, sample)] -= weights[sample]
    best = _lowest(estimate, count)
    return np.column_stack([guesses[best], delayed[best]]).astype(np.int32)


def _count_rivals(
    table: PatternTable, candidates: Indices, guesses: Indices
) -> Iterator[tuple[Indices, NDArray[np.unsignedinteger]]]:
    """A few candidates at a time: by [candidate, guess], how many earlier ones are marked alike."""
    if len(candidates) <= _FEW:
        block = table.block(candidates, guesses)
        rivals = np.zeros(block.shape, np.uint8)
        for ahead in range(1, len(block)):
            rivals[ahead:] += (block[ahead:] == block[ahead - 1]).view(np.uint8)
        yield candidates[1:], rivals[1:]
        return
    tallied = min(table.pattern_count, _MOST_TALLIED)
    tally = np.zeros(tallied * len(guesses), np.uint16)
    columns = np.arange(len(guesses))
    step = min(_FEW, _BLOCK_CELLS // len(guesses))
    for start in range(0, len(candidates), step):
        words = candidates[start : start + step]
        counts = np.empty((len(words), len(guesses)), np.uint16)
        block = table.block(words, guesses)
        if tallied < table.pattern_count:
            block %= tallied
        for patterns, so_far in zip(block, counts, strict=True):
            groups = patterns.astype(np.intp) * len(guesses) + columns
            tally[groups] = tally.take(groups, out=so_far) + 1
        yield words, counts


def _lowest(values: NDArray[np.floating], count: int) -> Indices:
    """Where the lowest values are, lowest first. Ties go to the earlier, more familiar word."""
    last = min(count, len(values)) - 1
    contenders = np.flatnonzero(values <= np.partition(values, last)[last])
    return contenders[np.argsort(values[contenders], kind="stable")[:count]]
