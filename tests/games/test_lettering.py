"""Captions that start a game, and screens that are the same but for their numbers."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.vision import buttons, screens
from calibration.buttons import start_buttons
from solver import molek
from templates.geometry import Box, Point, bounds
from templates.pixels import to_grey
from tests.games.stand_ins import draw

BUTTON, AWAY = Point(300, 250), Point(5, 5)


def dialog(*lines, caption="Yes", size=18, bar=40):
    """In Pillow's own typeface, which gave no template."""
    image = Image.new("RGB", (600, 320), "grey")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(size)
    pen.rounded_rectangle((60, 20, 540, 300), 8, "white")
    for row, line in enumerate(lines):
        pen.text((300, 50 + 36 * row), line, "black", font, "mm")
    pen.rectangle((150, 170, 150 + bar, 190), "green")
    pen.rounded_rectangle((190, 215, 410, 285), 8, "navy")
    pen.multiline_text(BUTTON, caption, "white", font, "mm", align="center")
    return np.array(image)


def is_same(one, other, answers=("", "")):
    panel = screens.panel_round(to_grey(one), buttons.button_at(one, BUTTON))
    step = screens.step_at(one, BUTTON, AWAY, bounds(one), panel, "", answers[0])
    return screens.place_to_press(step, other, AWAY, answers[1]) == BUTTON


@pytest.mark.parametrize("size", [14, 24])
@pytest.mark.parametrize("caption", ["Play again", "PLAY AGAIN!", "New deal", "Next Round"])
def test_a_caption_that_starts_a_game_is_found(caption, size):
    ((text, box),) = start_buttons(dialog("You won", caption=caption, size=size))
    assert text == caption.lower().strip("!") and box.contains(BUTTON)


@pytest.mark.parametrize(
    "caption",
    [
        "Yes",
        "Continue",
        "Pay again",
        "Play agent",
        "New deals",
        "New Gems",
        "Erase and\nplay again",
    ],
)
def test_no_other_caption_is_and_nor_is_a_heading(caption):
    assert list(start_buttons(dialog("Play again?", caption=caption))) == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Score: 9    Time: 0:58", "Score: 1,250    Time: 12:04"),
        ("Solved in 7s. Go on?", "Solved in 318s. Go on?"),
        ("Won in 1 guess", "Won in 4 guesses"),
    ],
)
def test_numbers_and_bars_may_change(one, other):
    assert is_same(dialog(one, "Another game?"), dialog(other, "Another game?", bar=170))


def test_the_answer_may_change_but_no_other_word():
    plumb, crane = dialog("The word was PLUMB"), dialog("The word was CRANE")
    assert is_same(plumb, crane, ("plumb", "crane"))
    assert not is_same(plumb, crane, ("plumb", "slate"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["Another game?"], ["Delete all progress?"]),
        (["Share stats?"], ["Erase stats?"]),
        (["Play 3 more?"], ["Pay 3 more?"]),
        (["Keep 3 games?"], ["Keep 3 saves?"]),
        (["Continue?"], ["Continue for $5?"]),
        (["Another game?"], ["Another game?", "Your record is lost"]),
        (["More?"], ["Quit?"]),
    ],
)
def test_another_question_is_another_screen(one, other):
    assert not is_same(dialog(*one), dialog(*other))
    assert not is_same(dialog(*other), dialog(*one))


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_another_deal_under_the_veil_is_the_same_screen(scale):
    def over_deal(seed, question):
        table = draw(str(molek.deal(random.Random(seed))), scale) // 2
        table[200:300, 300:500] = dialog(question, size=36)[10:310:3, ::3]
        return table

    first, at = over_deal(0, "Give up?"), Point(400, 280)
    step = screens.step_at(first, at, AWAY, bounds(first), Box(321, 204, 159, 92), "", "")
    assert all(screens.place_to_press(step, over_deal(n, "Give up?"), AWAY, "") for n in range(8))
    assert not screens.place_to_press(step, over_deal(1, "Erase all?"), AWAY, "")
