"""Chooses each word, and works out from the clues what a site's colours and marks mean."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from bot.errors import Cure
from bot.vision.tiles import palette
from bot.vision.tiles.palette import ELSEWHERE, MEANINGS, REPEATS, ColourLegend
from bot.vision.tiles.position import TilePosition
from bot.vision.tiles.reader import WordleReader
from solver.wordle import (
    Board,
    NoWordFits,
    Repeats,
    Solver,
    Suggestion,
    allowed_in_hard_mode,
    marks,
    rules_explaining,
)
from templates import colours

NAIVE_MARKS = "this site marks repeats naively: every copy of a letter in the secret is yellow"
OTHER_WORDS = (
    "this site has refused several words; if it has its own, as in another language, stop and "
    f"give its word list {Cure.ANSWERS}"
)
REFUSALS_BEFORE_HINT = 3
SHORTLIST = 20
"""Of each way to read the colours, this many candidates are tried as the guess."""


class Meaning(NamedTuple):
    """One way to read a board under which a known word fits it."""

    legend: ColourLegend
    board: Board
    advice: Suggestion


class Guesser:
    """What it learns goes into the reader's skin, and words for the user into `news`."""

    def __init__(self, reader: WordleReader, solver: Solver) -> None:
        self._reader, self._solver = reader, solver
        self._unknown_words: set[str] = set()
        self._refused_in_row: dict[tuple[str, ...], set[str]] = {}
        self._has_told_of_repeats = False
        self.news: list[str] = []

    def guess(self, shown: TilePosition) -> str | None:
        """The best word, or None if no known word fits the clues."""
        meanings = self._meanings(shown)
        if len(meanings) != 1:
            return _most_telling(meanings) if meanings else None
        _, board, advice = meanings[0]
        if board.repeats != self._assumed_rule(board):
            self._tell_of_repeats()
        # A word that could be the answer satisfies hard mode, should the page be in it.
        return advice.candidates[0] if shown.words in self._refused_in_row else advice.guess

    def filler(self, shown: TilePosition) -> str | None:
        """Any word to use up a row. The last one again is allowed even in hard mode."""
        words = chain(shown.words[-1:], self._solver.answers[:SHORTLIST])
        return next((word for word in words if word not in self._refused(shown)), None)

    def refuse(self, word: str, shown: TilePosition) -> None:
        # A page in hard mode refuses good words too, but only in this row.
        if shown.legend is not None and allowed_in_hard_mode(word, shown.board):
            self._unknown_words.add(word)
            if len(self._unknown_words) == REFUSALS_BEFORE_HINT:
                self.news.append(OTHER_WORDS)
        else:
            self._refused_in_row.setdefault(shown.words, set()).add(word)

    def forget_refusals(self) -> None:
        self._unknown_words, self._refused_in_row = set(), {}

    def candidates(self, shown: TilePosition) -> tuple[str, ...]:
        """The words that fit, likeliest first, under any meaning that the colours may have."""
        words = (word for meaning in self._meanings(shown) for word in meaning.advice.candidates)
        return tuple(dict.fromkeys(words))

    def is_its_own_choice(self, word: str, shown: TilePosition) -> bool:
        """Whether a word follows from the board alone, with no refused word passed over."""
        has_refusals = self._unknown_words or self._refused_in_row
        return not has_refusals and word == self.guess(replace(shown, typed=""))

    def is_candidate(self, word: str, shown: TilePosition) -> bool:
        return word in self.candidates(shown)

    def understood(self, shown: TilePosition) -> TilePosition:
        """The board with the legend that its clues bear out; with none if they leave a doubt."""
        # A reversed palette can make sense to the end, where its win looks like an anagram.
        clues = () if shown.legend is None else shown.board.clues
        is_anagram = any(set(clue.marks) == {ELSEWHERE} for clue in clues[-1:])
        if shown.legend is not None and palette.is_possible(clues) and not is_anagram:
            return shown
        meanings = self._meanings(shown)
        if len(meanings) == 1:
            return replace(shown, legend=meanings[0].legend)
        legends = self._possible_legends(shown)
        return (
            replace(shown, legend=legends[0])
            if shown.legend is None and len(legends) == 1
            else shown
        )

    def learn_from(self, shown: TilePosition, *, has_won: bool = False) -> None:
        """Keep what the clues of our own game prove. `has_won` says that its typed word did."""
        skin, known = self._reader.skin, self.understood(shown)
        if known.legend is None:
            return
        board = (known.won_by(shown.typed) if has_won else known).board
        if known.legend != shown.legend and (
            board.is_won or len(self._possible_legends(shown)) == 1
        ):
            learnt = dict(zip(known.legend, shown.colours, strict=True))
            skin = replace(skin, colours=palette.with_colours(skin.colours, learnt))
            if skin.colours != self._reader.skin.colours:
                told = (f"{colours.describe(learnt[mark])} is {MEANINGS[mark]}" for mark in learnt)
                self.news.append(f"learnt this site's colours: {', '.join(told)}")
        rules = rules_explaining(board.clues)
        if len(rules) == 1 and rules[0] != skin.habits.get(REPEATS, Repeats.USUAL):
            if rules[0] != self._assumed_rule(board) and rules[0] is Repeats.NAIVE:
                self._tell_of_repeats()
            skin = replace(skin, habits={**skin.habits, REPEATS: rules[0].value})
        if skin is not self._reader.skin:
            self._reader.adopt(skin)

    def _meanings(self, shown: TilePosition) -> list[Meaning]:
        """By the reader's legend if a word fits so, since that is nearly always right."""
        known = [] if shown.legend is None else list(self._under(shown.legend, shown))
        return known or [
            each for legend in self._possible_legends(shown) for each in self._under(legend, shown)
        ]

    def _under(self, legend: ColourLegend, shown: TilePosition) -> Iterator[Meaning]:
        board, refused = replace(shown, legend=legend).board, self._refused(shown)
        board = replace(board, repeats=self._assumed_rule(board))
        board = replace(board, repeats=self._solver.repeats_for(board, refused))
        with suppress(NoWordFits):
            yield Meaning(legend, board, self._solver.suggest(board, refused))

    def _possible_legends(self, shown: TilePosition) -> list[ColourLegend]:
        """Those that logic allows; of them, the ones that agree with the profile, if any do."""
        legends = [
            legend
            for legend in palette.all_legends(shown.pattern)
            if palette.is_possible(replace(shown, legend=legend).board.clues)
        ]
        learnt = [palette.learnt_mark(colour, self._reader.skin) for colour in shown.colours]
        familiar = [
            legend
            for legend in legends
            if all(m in (None, legend[i]) for i, m in enumerate(learnt))
        ]
        return familiar or legends

    def _assumed_rule(self, board: Board) -> Repeats:
        """As told, or as remembered unless this site belies that."""
        is_naive = self._reader.skin.habits.get(REPEATS) == Repeats.NAIVE
        if is_naive and Repeats.NAIVE in rules_explaining(board.clues):
            return Repeats.NAIVE
        return self._solver.empty_board.repeats

    def _refused(self, shown: TilePosition) -> set[str]:
        return self._unknown_words | self._refused_in_row.get(shown.words, set())

    def _tell_of_repeats(self) -> None:
        if not self._has_told_of_repeats:
            self._has_told_of_repeats = True
            self.news.append(NAIVE_MARKS)


def _most_telling(meanings: list[Meaning]) -> str:
    """The word whose colours tell the most secrets apart, whichever meaning is the true one."""
    likely = [each.advice.candidates[: -len(each.advice.rare) or None] for each in meanings]

    def worth(word: str) -> tuple[int, bool]:
        sights = {
            tuple(legend.find(mark) for mark in marks(word, secret, board.repeats))
            for (legend, board, _), secrets in zip(meanings, likely, strict=True)
            for secret in secrets
        }
        return len(sights), any(word in secrets for secrets in likely)

    unplayed = [each.advice for each in meanings if not each.board.is_won] or [meanings[0].advice]
    words = (word for advice in unplayed for word in (*advice.candidates[:SHORTLIST], advice.guess))
    return max(words, key=worth)
