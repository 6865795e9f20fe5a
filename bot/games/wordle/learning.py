"""Make a profile from one surveyed board: what its colours mean, and how its letters look."""

from collections.abc import Mapping, Sequence
from itertools import chain, product

from bot.games.wordle import palette
from bot.games.wordle.deduction import Key, Shades, all_keys, deduce
from bot.games.wordle.palette import ABSENT, BLANK, ELSEWHERE, MARKS, RIGHT, Swatches
from bot.games.wordle.survey import Survey, glyphs, spell
from bot.vision.reading import Hints, Question
from calibration import colours
from calibration.geometry import Placement
from calibration.skin import CalibrationFailed, Colour, Skin
from solver.wordle import Board, parse
from templates.matching import Glyphs, Pixels, likeness

GAME = "wordle"
CHOICES = {"right place": RIGHT, "elsewhere": ELSEWHERE, "absent": ABSENT}
ROUGH_HUE = 50  # Degrees by which a colour that a user names may miss.
SAME_LOOK = 0.99
UNMISTAKABLE = 0.97  # A letter this like another's template is that letter, whatever we are told.
LOOKS_KEPT = 6  # For each letter.


def learn(seen: Survey, placement: Placement, hints: Hints, old: Skin | None) -> Skin:
    old = old or Skin(GAME)
    told = None if hints.board is None else parse(hints.board)
    looks = old.glyphs if told is None else _learn_letters(seen, told, old.glyphs)
    key = _choose_key(seen, told, hints, old.colours)
    # A colour that the user gave but the picture lacks is taken on trust.
    learnt = {**hints.colours, **{mark: colour for colour, mark in key.items()}, BLANK: seen.blank}
    x, y, x_scale, y_scale = placement
    return Skin(GAME, looks, _merge(learnt, old.colours), Placement(x, y, x_scale, y_scale))


def _choose_key(seen: Survey, told: Board | None, hints: Hints, known: Swatches) -> Key:
    """Believe the user first, then the picture, then the known palettes; ask only after that."""
    shades, distinct = seen.shades, seen.colours
    listed = ", ".join(map(colours.describe, distinct))
    if len(distinct) > len(MARKS):
        raise CalibrationFailed(f"the tiles have more than three colours: {listed}; is it covered?")
    keys = _as_named(all_keys(distinct), distinct, hints.colours)
    if told is not None:
        marks = [clue.marks for clue in told.clues]
        keys = [key for key in keys if ["".join(key[c] for c in row) for row in shades] == marks]
    if not keys:
        raise CalibrationFailed(f"what was given does not fit the tiles' colours: {listed}")
    if len(keys) > 1:
        words = [spell(row, number) for number, row in enumerate(seen.marked, 1)]
        keys = deduce(keys, words, shades, palette.meanings(distinct, seen.greys, known))
    if len(keys) > 1 and hints.ask is None:
        raise CalibrationFailed(
            f"the picture does not tell what its colours mean: {listed}. Say so with "
            "--right COLOUR, --elsewhere COLOUR or --absent COLOUR, or give the rows with --board"
        )
    for colour in distinct:
        if hints.ask and len({key[colour] for key in keys}) > 1:
            mark = CHOICES[hints.ask(Question(_question(colour, seen, shades), tuple(CHOICES)))]
            # An answer that the picture's logic had ruled out overrules that logic.
            fitting = [key for key in keys if key[colour] == mark]
            keys = fitting or [key for key in all_keys(distinct) if key[colour] == mark]
    return keys[0]


def _as_named(keys: list[Key], seen: Sequence[Colour], named: Mapping[str, Colour]) -> list[Key]:
    """The keys that agree with roughly named colours, pairing the closest first."""

    def miss(pair: tuple[str, Colour]) -> tuple[float, float]:
        mark, colour = pair
        return colours.hue_gap(named[mark], colour), colours.distance(named[mark], colour)

    paired: Key = {}
    for mark, colour in sorted(product(named, seen), key=miss):
        is_free = colour not in paired and mark not in paired.values()
        if is_free and colours.hue_gap(named[mark], colour) <= ROUGH_HUE:
            paired[colour] = mark
    return [key for key in keys if {c: m for c, m in key.items() if m in named} == paired]


def _question(colour: Colour, seen: Survey, shades: Shades) -> str:
    row = next(index for index, shade in enumerate(shades) if colour in shade)
    column = shades[row].index(colour)
    letter = glyphs(seen.marked[row])[column].match.label.upper()
    return (
        f"What does {colours.describe(colour)} mean, "
        f"as on the {letter} in row {row + 1}, column {column + 1}?"
    )


def _merge(learnt: Mapping[str, Colour], old: Swatches) -> Swatches:
    """The new colours, and those of the old that could not be taken for any of them."""

    def is_distinct(colour: Colour) -> bool:
        return all(colours.distance(colour, new) > palette.SAME_COLOUR for new in learnt.values())

    merged = {label: list(filter(is_distinct, swatches)) for label, swatches in old.items()}
    for label, colour in learnt.items():
        merged.setdefault(label, []).insert(0, colour)
    return {label: swatches for label, swatches in merged.items() if swatches}


def _learn_letters(seen: Survey, told: Board, old: Glyphs) -> Glyphs:
    if len(told.clues) != len(seen.marked):
        raise CalibrationFailed(
            f"--board has {len(told.clues)} rows, but the picture has {len(seen.marked)} marked"
        )
    fresh: dict[str, list[Pixels]] = {}
    for number, (clue, row) in enumerate(zip(told.clues, seen.marked, strict=True), 1):
        for letter, glyph in zip(clue.word, glyphs(row), strict=True):
            shown = glyph.match.label
            if shown != letter and glyph.is_sure and glyph.match.score >= UNMISTAKABLE:
                raise CalibrationFailed(
                    f"--board has {letter.upper()} in row {number}, "
                    f"where the picture plainly shows {shown.upper()}"
                )
            fresh.setdefault(letter, []).append(glyph.look)

    # An old look that is just like a new one is either doubled or was wrongly named.
    new_looks = list(chain(*fresh.values()))
    kept = {
        letter: [look for look in looks if not any(_is_same(look, new) for new in new_looks)]
        for letter, looks in old.items()
    }
    merged = {letter: fresh.get(letter, []) + kept.get(letter, []) for letter in fresh | kept}
    return {letter: looks[:LOOKS_KEPT] for letter, looks in merged.items() if looks}


def _is_same(one: Pixels, other: Pixels) -> bool:
    return one.shape == other.shape and likeness(one, other) >= SAME_LOOK
