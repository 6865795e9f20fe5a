import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.vision.tiles.reader import WordleReader
from calibration import store
from calibration.hints import Hints
from calibration.skin import CalibrationFailed
from tests.games.wordle_pictures import ALPHABET, CONTRAST, DARK, LIGHT, TINTS, draw, outcome

PURPLE, PINK = (124, 58, 237), (236, 72, 153)
CLONE = replace(LIGHT, right="#7c3aed", elsewhere="#ec4899")
REVERSED = replace(LIGHT, right=LIGHT.elsewhere, elsewhere=LIGHT.right)
WON = "salet=BYBBG about=GGGGG"
TELLING = "salet=BYBBG ocean=BYBYB"  # A and C cannot both be right in the second place.
AMBIGUOUS = "salet=BYBBG"


def never_ask(question):
    raise AssertionError(question)


def taught(picture, profile=None, **hints):
    return WordleReader(WordleReader(profile).learn(picture, Hints(**hints)))


@pytest.mark.parametrize(
    ("board", "style"),
    [
        (WON, CLONE),
        (TELLING, CLONE),
        (TELLING, REVERSED),
        (WON, replace(CLONE, absent="#b91c1c")),
        (AMBIGUOUS, LIGHT),
        ("", LIGHT),
    ],
)
def test_nothing_is_asked_that_the_picture_tells(board, style):
    picture = draw(board, style=style)
    assert outcome(taught(picture, ask=never_ask), picture) == (board, "")


@pytest.mark.parametrize(
    "name", ["clone-light-teal-orange-won.jpg", "clone-lemot-light-pale-won.png"]
)
def test_real_won_games_need_no_hints(shared, name):
    shot = cv2.imread(str(shared / "wordle" / "shots" / name))
    assert taught(shot).read(shot).position.board.is_won


def test_with_no_way_to_know_the_flags_and_colours_are_named():
    with pytest.raises(CalibrationFailed) as caught:
        taught(draw(AMBIGUOUS, style=CLONE))
    for needed in ("--right COLOUR", "--elsewhere COLOUR", "--absent COLOUR", "--board", "#7c3aed"):
        assert needed in str(caught.value)


def test_one_question_settles_two_colours():
    picture, asked = draw(AMBIGUOUS, style=CLONE), []

    def ask(question):
        asked.append((question.text, question.choices))
        return "elsewhere"

    assert outcome(taught(picture, ask=ask), picture) == (AMBIGUOUS, "")
    question = "What does pink (#ec4899) mean, as on the A in row 1, column 2?"
    assert asked == [(question, ("right place", "elsewhere", "absent"))]


def test_five_yellows_are_not_taken_for_a_win():
    with pytest.raises(CalibrationFailed):
        taught(draw("crony=BBBBB least=YYYYY"))


@pytest.mark.parametrize("hints", [{"board": AMBIGUOUS}, {"colours": {"G": (128, 0, 255)}}])
def test_hints_answer_in_place_of_the_user(hints):
    picture = draw(AMBIGUOUS, style=CLONE)
    assert outcome(taught(picture, ask=never_ask, **hints), picture) == (AMBIGUOUS, "")


def test_hints_win_over_deduction():
    picture = draw(TELLING, style=CLONE)
    reader = taught(picture, colours={"G": PINK, "Y": PURPLE})
    assert outcome(reader, picture) == ("salet=BGBBY ocean=BGBGB", "")


@pytest.mark.parametrize(
    "hints",
    [
        {"board": WON},
        {"board": "salet=BYBGG"},
        {"board": "sulet=BYBBG"},
        {"colours": {"G": (0, 200, 0)}},
    ],
)
def test_hints_that_do_not_fit_the_picture_are_refused(hints):
    with pytest.raises(CalibrationFailed):
        taught(draw(AMBIGUOUS, style=CLONE), **hints)


def test_a_picture_without_a_board_teaches_nothing():
    with pytest.raises(CalibrationFailed, match="no board found"):
        taught(np.zeros((300, 300, 3), np.uint8))


def test_the_board_teaches_letters():
    picture = draw(ALPHABET, style=replace(LIGHT, font=None))
    assert outcome(WordleReader(), picture) is None
    assert outcome(taught(picture, board=ALPHABET), picture) == (ALPHABET, "")


@pytest.mark.parametrize("style", [LIGHT, DARK, CONTRAST])
def test_a_profile_leaves_the_standard_themes_readable(style):
    reader = taught(draw(WON, style=CLONE), board=WON)
    assert outcome(reader, draw(ALPHABET, "z", style)) == (ALPHABET, "z")


def test_learning_again_keeps_what_does_not_clash():
    first = taught(draw(WON, style=CLONE), board=WON).skin
    swapped = replace(LIGHT, right="#b91c1c", elsewhere=CLONE.right)
    second = taught(draw(WON, style=swapped), first).skin
    assert second.colours["G"] == [(185, 28, 28)]
    assert second.colours["Y"] == [PURPLE, PINK]
    assert second.glyphs.keys() == first.glyphs.keys()


def test_a_learnt_blank_colour_tells_a_typed_last_row_from_a_marked_one():
    style = replace(DARK, blank="#1e3a8a", outline="#1e3a8a")
    reader = taught(draw(AMBIGUOUS, style=style))
    assert outcome(reader, draw(ALPHABET, "crane", style)) == (ALPHABET, "crane")


def test_a_profile_of_version_1_still_gives_its_colours_and_letters(tmp_path):
    picture = draw(ALPHABET, style=replace(CLONE, font=None))
    store.save(taught(picture, board=ALPHABET).skin, path := tmp_path / "profile.json")
    document = json.loads(path.read_text())
    old = {name: document[name] for name in ("game", "placement", "colours", "glyphs")}
    path.write_text(json.dumps({"version": 1, **old}))
    assert outcome(WordleReader(store.load(path)), picture) == (ALPHABET, "")


def test_a_learnt_palette_holds_at_another_size_and_under_a_night_tint():
    reader = taught(draw(WON, style=CLONE))
    picture = TINTS["night light"](draw("salient=BYBBGBB", style=CLONE, rows=8, columns=7))
    assert outcome(reader, picture) == ("salient=BYBBGBB", "")
