"""The rules in bulk: the marks of many guesses against many secrets, one byte for each pair."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.wordle.rules import LENGTH, Clue, marks

Bytes = NDArray[np.uint8]
Indices = NDArray[np.intp]

PATTERNS = 3**LENGTH
_DIGITS = str.maketrans("BYG", "012")
_LETTERS = 26
_PLACE_SETS = 2**LENGTH


def pattern(row: str) -> int:
    """Marks as a number in base three."""
    return int(row.translate(_DIGITS), 3)


def spell(words: Sequence[str]) -> Bytes:
    """Letters as numbers from 0, indexed by [place, word]."""
    letters = np.frombuffer("".join(words).encode("ascii"), np.uint8) - np.uint8(ord("a"))
    return np.ascontiguousarray(letters.reshape(-1, LENGTH).T)


def fit(clue: Clue, secrets: Bytes) -> NDArray[np.bool_]:
    """Which of the spelt secrets would have given this clue."""
    guess = spell([clue.word])
    patterns = np.zeros(secrets.shape[1], np.uint8)
    for letter in set(guess.flat):
        patterns += _share_by_places()[_places(letter, secrets), _places(letter, guess)]
    return np.asarray(patterns == pattern(clue.marks))


def use_hints(clue: Clue, guesses: Bytes) -> NDArray[np.bool_]:
    """Which of the spelt guesses hard mode allows after this clue."""
    allowed = np.ones(guesses.shape[1], np.bool_)
    for place, letter in clue.greens.items():
        allowed &= guesses[place] == ord(letter) - ord("a")
    for letter, copies in clue.revealed.items():
        allowed &= (guesses == ord(letter) - ord("a")).sum(axis=0, dtype=np.uint8) >= copies
    return allowed


class PatternTable:
    """The pattern of every guess against every secret, without the memory that would take.

    Each letter is marked independently of the others, so a secret's row of the table is the sum
    of one share for each of its letters. A few hundred rows of shares serve all possible secrets.
    """

    def __init__(self, guesses: Bytes, secrets: Bytes) -> None:
        places = np.array([_places(letter, secrets) for letter in secrets])
        is_repeat = (places & (_BITS - 1)) != 0
        kinds = np.where(is_repeat, 0, secrets.astype(np.intp) * _PLACE_SETS + places)
        used, rows = np.unique(kinds, return_inverse=True)
        in_guesses = [_places(np.uint8(letter), guesses) for letter in range(_LETTERS)]
        self._share_rows = rows.reshape(kinds.shape)
        self._shares = np.empty((len(used), guesses.shape[1]), np.uint8)
        for share, kind in zip(self._shares, used.tolist(), strict=True):
            letter, in_secret = divmod(kind, _PLACE_SETS)
            _share_by_places()[in_secret].take(in_guesses[letter], out=share)

    def block(self, secrets: Indices, guesses: Indices) -> Bytes:
        """Patterns indexed by [secret, guess]. The guesses are distinct and in rising order."""
        rows = self._share_rows[:, secrets]
        # Copying whole rows is so much faster than picking cells that it pays for all but a few.
        if len(guesses) * 50 < self._shares.shape[1]:
            return np.asarray(self._shares[rows[..., None], guesses].sum(axis=0, dtype=np.uint8))
        block: Bytes = self._shares[rows[0]]
        for row in rows[1:]:
            block += self._shares[row]
        return block if len(guesses) == block.shape[1] else block.take(guesses, axis=1)

    def column(self, secrets: Indices, guess: int) -> list[int]:
        """One guess's pattern against each secret."""
        patterns: list[int] = self._shares[self._share_rows[:, secrets], guess].sum(axis=0).tolist()
        return patterns


_BITS = (1 << np.arange(LENGTH, dtype=np.uint8))[:, None]


def _places(letter: np.uint8 | Bytes, words: Bytes) -> Bytes:
    """Where the letter stands in each word, one bit for each place."""
    return np.asarray(((words == letter) * _BITS).sum(axis=0, dtype=np.uint8))


@cache
def _share_by_places() -> Bytes:
    """What one letter adds to a pattern, by [its places in the secret, its places in the guess]."""

    def word(places: int, filler: str) -> str:
        return "".join("x" if places >> place & 1 else filler for place in range(LENGTH))

    secrets = [word(places, "s") for places in range(_PLACE_SETS)]
    guesses = [word(places, "g") for places in range(_PLACE_SETS)]
    return np.array([[pattern(marks(g, s)) for g in guesses] for s in secrets], np.uint8)
