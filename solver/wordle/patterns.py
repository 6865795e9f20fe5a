"""The rules in bulk: the marks of many guesses against many secrets, and a ranking by them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.wordle.rules import Clue, Repeats

Letters = NDArray[np.uint8]
"""Numbers from 0 for a to 25 for z, indexed by [place, word]."""
Patterns = NDArray[np.unsignedinteger]
"""Marks as numbers in base three, in the smallest type that holds a word's worth."""
Places = NDArray[np.uint16]
"""Where a letter stands in a word, one bit for each place."""
Indices = NDArray[np.intp]

_DIGITS = str.maketrans("BYG", "012")
_ALPHABET = 26


def pattern(row: str) -> int:
    """Marks as a number in base three.

    >>> pattern("BBBYG")
    5
    """
    return int(row.translate(_DIGITS), 3)


def spell(words: Sequence[str]) -> Letters:
    """Words of one length, of which there is at least one, as an array."""
    letters = np.frombuffer("".join(words).encode("ascii"), np.uint8) - np.uint8(ord("a"))
    return np.ascontiguousarray(letters.reshape(len(words), -1).T)


def score(guess: str, secrets: Letters, repeats: Repeats = Repeats.USUAL) -> Patterns:
    """The guess's pattern against each of the spelt secrets."""
    spelt, length = spell([guess]), len(guess)
    patterns = sum(
        _shares(_every_places(length), _places(letter, spelt), length, repeats).take(
            _places(letter, secrets)
        )
        for letter in set(spelt.flat)
    )
    return np.asarray(patterns)


def fit(clue: Clue, secrets: Letters, repeats: Repeats = Repeats.USUAL) -> NDArray[np.bool_]:
    """Which of the spelt secrets would have given this clue."""
    return np.asarray(score(clue.word, secrets, repeats) == pattern(clue.marks))


def words_left(guess: str, secrets: Sequence[str], repeats: Repeats = Repeats.USUAL) -> Indices:
    """For each secret, how many of them the guess would leave. A win leaves none.

    >>> words_left("batch", ["batch", "catch", "hatch"]).tolist()
    [0, 2, 2]
    """
    patterns = score(guess, spell(secrets), repeats)
    return np.where(patterns == pattern("G" * len(guess)), 0, np.bincount(patterns)[patterns])


def use_hints(clue: Clue, guesses: Letters, repeats: Repeats = Repeats.USUAL) -> NDArray[np.bool_]:
    """Which of the spelt guesses hard mode allows after this clue."""
    allowed = np.ones(guesses.shape[1], np.bool_)
    for place, letter in clue.greens.items():
        allowed &= guesses[place] == ord(letter) - ord("a")
    for letter, copies in clue.fewest_copies(repeats).items():
        allowed &= (guesses == ord(letter) - ord("a")).sum(axis=0, dtype=np.uint8) >= copies
    return allowed


class PatternTable:
    """The pattern of every guess against every secret, without the memory that would take.

    Each letter is marked independently of the others, so a secret's row of the table is the sum
    of one share for each of its letters. Secrets that have a letter in the same places use the
    same row of shares.
    """

    def __init__(
        self, guesses: Letters, secrets: Letters, repeats: Repeats = Repeats.USUAL
    ) -> None:
        length = len(secrets)
        self.pattern_count: int = 3**length
        places = np.array([_places(letter, secrets) for letter in secrets])
        is_repeat = (places & (_bits(length) - 1)) != 0
        kinds = np.where(is_repeat, 0, secrets.astype(np.intp) * 2**length + places)
        used, rows = np.unique(kinds, return_inverse=True)
        in_guesses = [_places(np.uint8(letter), guesses) for letter in range(_ALPHABET)]
        self._share_rows = rows.reshape(kinds.shape)
        self._shares = np.empty((len(used), guesses.shape[1]), _pattern_type(length))
        for share, kind in zip(self._shares, used.tolist(), strict=True):
            letter, in_secret = divmod(kind, 2**length)
            _shares_for_secret(in_secret, length, repeats).take(in_guesses[letter], out=share)

    def block(self, secrets: Indices, guesses: Indices) -> Patterns:
        """Patterns indexed by [secret, guess]. The guesses are distinct and in rising order."""
        rows = self._share_rows[:, secrets]
        # Copying whole rows is so much faster than picking cells that it pays for all but a few.
        if len(guesses) * 50 < self._shares.shape[1]:
            cells = self._shares[rows[..., None], guesses]
            return np.asarray(cells.sum(axis=0, dtype=cells.dtype))
        block: Patterns = self._shares[rows[0]]
        for row in rows[1:]:
            block += self._shares[row]
        return block if len(guesses) == block.shape[1] else block.take(guesses, axis=1)

    def column(self, secrets: Indices, guess: int) -> list[int]:
        """One guess's pattern against each secret."""
        patterns: list[int] = self._shares[self._share_rows[:, secrets], guess].sum(axis=0).tolist()
        return patterns


def _pattern_type(length: int) -> np.dtype[np.unsignedinteger]:
    return np.min_scalar_type(3**length - 1)


def _bits(length: int) -> Places:
    return (1 << np.arange(length)).astype(np.uint16)[:, None]


def _every_places(length: int) -> Places:
    return np.arange(2**length, dtype=np.uint16)


def _places(letter: np.uint8 | Letters, words: Letters) -> Places:
    return np.asarray(((words == letter) * _bits(len(words))).sum(axis=0, dtype=np.uint16))


@cache
def _shares_for_secret(in_secret: int, length: int, repeats: Repeats) -> Patterns:
    return _shares(np.array([in_secret], np.uint16), _every_places(length), length, repeats)


def _shares(in_secret: Places, in_guess: Places, length: int, repeats: Repeats) -> Patterns:
    """What one letter adds to a pattern, given its places in the secret and in the guess."""
    green = (in_guess & in_secret & _bits(length)) != 0
    misplaced = (in_guess & ~in_secret & _bits(length)) != 0
    if repeats == Repeats.NAIVE:
        yellow = misplaced & (in_secret != 0)
    else:
        yellow = misplaced & (misplaced.cumsum(axis=0) <= np.bitwise_count(in_secret & ~in_guess))
    powers = 3 ** np.arange(length)[::-1]
    return np.asarray(powers @ (2 * green + yellow), _pattern_type(length))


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

# Once glibc has freed a block this large, it reuses the memory of smaller ones. Otherwise it gives
# each of a ranking's arrays back to the system, which makes a search a sixth slower.
np.empty(30_000_000, np.uint8)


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

    A guess sorts the candidates into groups that would be marked alike. Within a group the
    likeliest can be guessed next; each of the others has rivals ahead of it, and must wait the
    longer the more there are. Counting rivals gives an estimate of a guess's cost, and a floor.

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
