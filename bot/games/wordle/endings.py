"""Proofs that a word has won, from a page whose board cannot be read whole."""

from collections.abc import Iterable

from bot.games.playing import Sight
from bot.vision.tiles import keyboard, palette
from bot.vision.tiles.grid import tile_box
from bot.vision.tiles.palette import ABSENT, ELSEWHERE, RIGHT
from bot.vision.tiles.position import TilePosition
from calibration.skin import Skin
from solver.wordle import Board, Clue
from templates import colours
from templates.colours import SAME_COLOUR
from templates.geometry import Box


def row_shows_win(typed: TilePosition, sight: Sight[TilePosition], profile: Skin) -> bool:
    """Whether the typed row has turned green. Even a bouncing tile covers the top of its cell."""
    if not (sight.board_in_view and typed.words and typed.legend):
        return False
    row = len(typed.words)
    tops = [
        tile_box(row, column).part(0.35, 0.15, 0.65, 0.25) for column in range(len(typed.typed))
    ]
    gaps = [Box(column, row + 0.2, 1e-3, 1e-3) for column in range(1, len(tops))]
    first, *rest = (colours.typical(sight.crop(box)) for box in tops + gaps)
    alike = [colours.distance(first, colour) <= SAME_COLOUR for colour in rest]
    if alike != [True] * len(gaps) + [False] * len(gaps):
        return False
    seen = zip(typed.legend, typed.colours, strict=True)
    if near := {mark for mark, colour in seen if colours.hue_gap(first, colour) <= 2 * SAME_COLOUR}:
        return near == {RIGHT} and not colours.is_grey(first)
    return RIGHT not in typed.legend and palette.looks_right(first, profile)


def keys_show_win(
    board: Board, word: str, sight: Sight[TilePosition], profile: Skin, *, was_sent: bool
) -> bool:
    """Whether the keyboard is just as it would be had this word, which fits the board, won."""
    ended_early = not sight.board_in_view and board.turns_left > 1
    # One copy of a repeated letter turns its key green, so there the keys alone are no proof.
    if len(set(word)) < len(word) and not ended_early:
        return False
    if (keys := keyboard.find(sight.image)) is None:
        return False
    before, after = key_marks(board.clues), key_marks([*board.clues, Clue(word, RIGHT * len(word))])
    leaders = colours.group(keys.colours.values(), SAME_COLOUR / 2)
    painted = {(after.get(letter), leaders[key]) for letter, key in keys.colours.items()}
    is_one_to_one = len(painted) == len(dict(painted)) == len(set(leaders.values()))
    is_green = RIGHT in before.values() or palette.looks_right(keys.colours[word[0]], profile)
    # A word that changes no key is believed only if we sent it, and a dialog followed.
    return (before != after or (was_sent and ended_early)) and is_one_to_one and is_green


def key_marks(clues: Iterable[Clue]) -> dict[str, str]:
    """The best mark that each letter has had, which is what its key shows.

    >>> key_marks([Clue("noon", "BYGB")])
    {'n': 'B', 'o': 'G'}
    """
    pairs = [pair for clue in clues for pair in zip(clue.word, clue.marks, strict=True)]
    return dict(sorted(pairs, key=lambda pair: (ABSENT, ELSEWHERE, RIGHT).index(pair[1])))
