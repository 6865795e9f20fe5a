"""Make a profile from one picture: what its colours mean, how its letters look, and its button."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, product

from bot.vision.reading import Unreadable
from bot.vision.tiles import palette
from bot.vision.tiles.grid import Grid, grid_box
from bot.vision.tiles.palette import ABSENT, BLANK, MARKS, MEANINGS, RIGHT, ColourLegend
from bot.vision.tiles.rows import Rows, glyphs, spell
from calibration.buttons import caption_at, with_button
from calibration.hints import Hints, Question, contradiction, learn_and_prove
from calibration.skin import NEW_GAME, CalibrationFailed, Skin
from solver.wordle import Board, Size, parse
from templates import colours
from templates.colours import Colour
from templates.geometry import Placement, Point
from templates.matching import Glyphs, likeness
from templates.pixels import Pixels

Cell = tuple[int, int]
"""A tile's row and column."""

CHOICES = {meaning: mark for mark, meaning in MEANINGS.items()}
ROUGH_HUE = 50
"""Degrees by which a colour that a user names may miss."""
UNMISTAKABLE = 0.97
"""A letter this like another's template is that letter, whatever we are told."""
TEMPLATES_KEPT = 6
"""For each letter."""


def learn(
    image: Pixels,
    hints: Hints,
    old: Skin,
    grids: Iterable[Grid],
    sort: Callable[[Grid, Skin], Rows],
    read: Callable[[Skin], str],
) -> Skin:
    """Add to the old skin what the first of these grids teaches that then reads as it should."""

    button = hints.points.get(NEW_GAME)
    if button:  # The colours under a dialog are not worth a question.
        hints = replace(hints, ask=None)

    def learn_from(grid: Grid) -> Skin:
        seen = sort(grid, old)
        told = (
            None
            if hints.board is None
            else parse(hints.board, rows=grid.size.rows + len(hints.board.split()))
        )
        letters, marks = _corrections(grid, seen, hints)
        if told is not None:
            letters = _letters_told(seen, told) | letters
        templates = _with_letters(seen, letters, old.glyphs)
        if letters:
            seen = sort(grid, replace(old, glyphs=templates))
        legend = _choose_legend(seen, told, marks, hints, old)
        # A colour that the user gave but the picture lacks is taken on trust.
        learnt = {
            **hints.colours,
            **dict(zip(legend, seen.shades[0], strict=True)),
            BLANK: seen.blank,
        }
        swatches = palette.with_colours(old.colours, learnt)
        return replace(old, glyphs=templates, colours=swatches, placement=grid.placement)

    advice = "take the picture with the whole Wordle grid in view, and no dialog over it"
    no_board = CalibrationFailed(f"no board found; {advice}")
    try:
        skin = learn_and_prove(
            grids, learn_from, read, told=hints.board, no_board=no_board, refusal=Unreadable
        )
    except CalibrationFailed:
        # The dialog that holds the button usually hides the board.
        if button is None or hints.board or hints.colours:
            raise
        skin = old
    return skin if button is None else _with_button(skin, image, button)


def _with_button(skin: Skin, image: Pixels, pixel: Point) -> Skin:
    """The button is searched for, so it needs no true place. It gets one in the grid's middle."""
    caption, middle = caption_at(image, pixel), grid_box(Size()).centre
    unit = min(caption.width, caption.height) - 1
    x, y = caption.centre
    return with_button(
        skin, image, Placement(x - middle.x * unit, y - middle.y * unit, unit, unit), pixel
    )


def _corrections(grid: Grid, seen: Rows, hints: Hints) -> tuple[dict[Cell, str], dict[Cell, str]]:
    """The letters, and the marks, that the user has given to tiles by pointing at them."""
    letters, marks = dict[Cell, str](), dict[Cell, str]()
    for pixel, name in hints.cards.items():
        x, y = map(math.floor, grid.placement.inverse().point(pixel))
        if not (0 <= y < len(seen.marked) and 0 <= x < grid.size.length):
            raise CalibrationFailed(f"there is no marked tile at {pixel.x:.0f},{pixel.y:.0f}")
        if name in CHOICES:
            marks[y, x] = CHOICES[name]
        else:
            letters[y, x] = name.lower()
    return letters, marks


def _choose_legend(
    seen: Rows, told: Board | None, marks: Mapping[Cell, str], hints: Hints, old: Skin
) -> ColourLegend:
    """Believe the user first, then the picture, then the known palettes; ask only after that."""
    shades, pattern = seen.shades
    listed = ", ".join(map(colours.describe, shades))
    if len(shades) > len(MARKS):
        raise CalibrationFailed(f"the tiles have more than three colours: {listed}; is it covered?")
    legends = _as_named(palette.all_legends(pattern), shades, hints.colours)
    for (row, column), mark in marks.items():
        legends = [legend for legend in legends if legend[pattern[row][column]] == mark]
    if told is not None:
        words = [clue.word for clue in told.clues]
        legends = [
            legend for legend in legends if palette.clues(words, pattern, legend) == told.clues
        ]
    if not legends:
        raise CalibrationFailed(f"what was given does not fit the tiles' colours: {listed}")
    if len(legends) > 1:
        legends = _deduce(legends, seen, old)
    if len(legends) > 1 and hints.ask is None:
        raise CalibrationFailed(
            f"the picture does not tell what its colours mean: {listed}. Say so with "
            "--right COLOUR, --elsewhere COLOUR or --absent COLOUR, or give the rows with --board"
        )
    for shade in range(len(shades)):
        if hints.ask and len({legend[shade] for legend in legends}) > 1:
            mark = CHOICES[hints.ask(_question(shade, seen))]
            # An answer that the picture's logic had ruled out overrules that logic.
            fitting = [legend for legend in legends if legend[shade] == mark]
            legends = fitting or [
                legend for legend in palette.all_legends(pattern) if legend[shade] == mark
            ]
    return legends[0]


def _deduce(legends: list[ColourLegend], seen: Rows, old: Skin) -> list[ColourLegend]:
    """Narrow the legends by what the picture tells, then to that of a known palette if it fits."""

    def prefer(
        legends: list[ColourLegend], test: Callable[[ColourLegend], bool]
    ) -> list[ColourLegend]:
        return [legend for legend in legends if test(legend)] or legends

    shades, pattern = seen.shades
    words = tuple(spell(row, number) for number, row in enumerate(seen.marked, 1))
    familiar = palette.known_legend(shades, seen.ground, seen.ink, old)
    legends = prefer(
        legends, lambda legend: palette.is_possible(palette.clues(words, pattern, legend))
    )
    legends = prefer(
        legends, lambda legend: ABSENT in legend and colours.is_grey(shades[legend.index(ABSENT)])
    )
    # In a picture of one colour, a row of misses looks just like a win.
    looks_won = len(set(pattern[-1])) == 1 and len(shades) > 1
    likely = prefer(legends, lambda legend: looks_won and legend[pattern[-1][0]] == RIGHT)
    if familiar is None or familiar not in legends:
        return likely
    # Five yellows are an anagram in a known palette, and a win in its reverse: leave that open.
    return [familiar] if familiar in likely else [*likely, familiar]


def _as_named(
    legends: list[ColourLegend], shades: Sequence[Colour], named: Mapping[str, Colour]
) -> list[ColourLegend]:
    """The legends that agree with roughly named colours, pairing the closest first."""

    def miss(pair: tuple[str, Colour]) -> tuple[float, float]:
        mark, colour = pair
        return colours.hue_gap(named[mark], colour), colours.distance(named[mark], colour)

    paired: dict[str, int] = {}
    for mark, colour in sorted(product(named, shades), key=miss):
        is_free = mark not in paired and shades.index(colour) not in paired.values()
        if is_free and colours.hue_gap(named[mark], colour) <= ROUGH_HUE:
            paired[mark] = shades.index(colour)
    return [
        legend
        for legend in legends
        if all(legend.find(mark) == paired.get(mark, -1) for mark in named)
    ]


def _question(shade: int, seen: Rows) -> Question:
    shades, pattern = seen.shades
    row = next(index for index, line in enumerate(pattern) if shade in line)
    column = pattern[row].index(shade)
    letter = glyphs(seen.marked[row])[column].match.label.upper()
    colour, where = colours.describe(shades[shade]), f"row {row + 1}, column {column + 1}"
    return Question(f"What does {colour} mean, as on the {letter} in {where}?", tuple(CHOICES))


def _letters_told(seen: Rows, told: Board) -> dict[Cell, str]:
    if [len(clue.word) for clue in told.clues] != [len(row) for row in seen.marked]:
        letters = f" of {len(seen.marked[0])} letters" if seen.marked else ""
        raise CalibrationFailed(contradiction(f"which has {len(seen.marked)} marked rows{letters}"))
    for number, (clue, row) in enumerate(zip(told.clues, seen.marked, strict=True), 1):
        for letter, glyph in zip(clue.word, glyphs(row), strict=True):
            shown = glyph.match.label
            if shown != letter and glyph.is_sure and glyph.match.score >= UNMISTAKABLE:
                detail = f"which plainly has {shown.upper()} for {letter.upper()} in row {number}"
                raise CalibrationFailed(contradiction(detail))
    return {(y, x): each for y, clue in enumerate(told.clues) for x, each in enumerate(clue.word)}


def _with_letters(seen: Rows, letters: Mapping[Cell, str], old: Glyphs) -> Glyphs:
    fresh: dict[str, list[Pixels]] = {}
    for (row, column), letter in letters.items():
        fresh.setdefault(letter, []).append(glyphs(seen.marked[row])[column].template)

    # An old template that is just like a new one is either doubled or was wrongly named.
    new_templates = list(chain(*fresh.values()))
    kept = {
        letter: [
            template
            for template in templates
            if not any(_is_same(template, new) for new in new_templates)
        ]
        for letter, templates in old.items()
    }
    merged = {letter: fresh.get(letter, []) + kept.get(letter, []) for letter in fresh | kept}
    return {letter: templates[:TEMPLATES_KEPT] for letter, templates in merged.items() if templates}


def _is_same(one: Pixels, other: Pixels) -> bool:
    return one.shape == other.shape and likeness(one, other) >= 0.99
