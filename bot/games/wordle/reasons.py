"""The solver's remarks on a played row, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from solver.wording import counted, in_digits
from solver.wordle import Board
from solver.wordle.remarks import Chance, Fact, Ignored

if TYPE_CHECKING:
    from solver.wordle.solver import Grade

CHANCES = {
    Chance.LIKELY: "It could have won.",
    Chance.RARE: "It could have won, but is an unlikely answer.",
    Chance.UNKNOWN_WORD: "It fits the clues, but is not a known answer.",
    Chance.NO_ANSWER: "It could not have won: it is not among the answers.",
    Chance.RULED_OUT: "It could not have won.",
}


def sentences(guess: str, grade: Grade, before: Board, *, hard: bool) -> list[str]:
    """What there is to say of a guess that was played on the board `before`."""
    said = [CHANCES[grade.chance]]
    for ignored, slip in _slips(guess, grade.ignored):
        start = "It breaks hard mode: it" if hard and ignored.breaks_hard_mode else "It"
        said.append(f"{start} {slip}.")
    return [*said, *_beside_the_best(guess, grade, before)]


def _slips(guess: str, ignored: Sequence[Ignored]) -> Iterator[tuple[Ignored, str]]:
    """Greens share a sentence, and so do greys. A letter that is green is not told of twice."""
    if greens := [each for each in ignored if each.fact is Fact.AT]:
        places = [f"{each.letter.upper()} in place {each.number}" for each in greens]
        yield greens[0], f"does not keep the green {_listed(places)}"
    for each in ignored:
        letter, number, row = each.letter.upper(), each.number, f"row {each.row}"
        match each.fact:
            case Fact.NOT_AT:
                yield each, f"has {letter} in place {number}, where {row} showed that it is not"
            case Fact.AT_LEAST if number > 1:
                yield each, f"has fewer than the {counted(number, letter)} that {row} found"
            case Fact.AT_LEAST if each.letter not in (green.letter for green in greens):
                yield each, f"leaves out the {letter} that {row} found"
            case Fact.AT_MOST if number:
                has = counted(guess.count(each.letter), letter)
                yield each, f"has {has}, but {row} showed only {counted(number, letter)}"
    if greys := [each for each in ignored if (each.fact, each.number) == (Fact.AT_MOST, 0)]:
        yield (
            greys[0],
            f"uses {_listed([each.letter.upper() for each in greys])}, already ruled out",
        )


def _beside_the_best(guess: str, grade: Grade, before: Board) -> Iterator[str]:
    if not (grade.best and grade.split):
        return
    best, split = grade.best.upper(), grade.split
    if grade.before == 1:
        yield f"{best} was the only known word left."
    elif before.turns_left == 1:  # how the last row splits the words no longer matters
        if grade.skill != 100:
            yield f"{best} had the best chance in the last row."
    elif guess == grade.best:
        yield f"It leaves up to {in_digits(split.most_left, 'word')}, and is our choice too."
    else:
        yield (
            f"It leaves up to {in_digits(split.most_left, 'word')}; "
            f"{best} leaves up to {split.most_left_by_best:,}."
        )
        if split.most_left <= split.most_left_by_best and grade.skill != 100:
            yield f"Over the likely answers, {best} still wins sooner on average."


def _listed(items: Sequence[str]) -> str:
    """
    >>> _listed("S"), _listed("SLT")
    ('S', 'S, L and T')
    """
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
