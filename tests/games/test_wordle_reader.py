import json
import random
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import registry
from bot.practice.game import Setup, report_nothing
from bot.practice.game import picture as practice_picture
from bot.vision.reading import CutOff, Unreadable
from bot.vision.tiles import grid
from bot.vision.tiles.reader import WordleReader
from solver.wordle import Size
from templates.geometry import Box, Placement
from tests.games import wordle_pictures as pictures
from tests.games.wordle_pictures import (
    ALPHABET,
    CONTRAST,
    DARK,
    LIGHT,
    covered,
    draw,
    jpeg,
    outcome,
    rescaled,
    shifted,
    with_pointer,
    with_tile_moved,
)

GAME = ("salet=BYBBG crony=GBBBB", "cau")
PLACE = Placement(47.5, 47.5, 67, 67)
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


@pytest.fixture(scope="module")
def reader():
    return WordleReader()


@pytest.fixture(scope="module")
def picture():
    return draw(*GAME)


def refusal(reader, picture):
    with pytest.raises(Unreadable) as caught:
        reader.read(picture)
    return caught.value


@pytest.mark.parametrize("folder", ["shots", "harder"])
def test_every_real_screenshot_comes_out_as_labelled(reader, shared, folder):
    for label in json.loads((shared / "wordle" / folder / "labels.json").read_text()):
        shot = cv2.imread(str(shared / "wordle" / folder / label["file"]))
        truth = label["board"], label["typed"]
        allowed = {"refused": [None], "right or refused": [truth, None]}.get(
            label["expect"], [truth]
        )
        assert outcome(reader, shot) in allowed, label["file"]
        if "fading" in label["file"] or "how-to-play" in label["file"]:
            assert "covered" in str(refusal(reader, shot))


def test_a_reading_has_its_notation_place_and_marks(reader, picture):
    reading = reader.read(picture)
    assert str(reading.position) == GAME[0]
    assert reading.details == {"typed": "cau"}
    assert reading.placement == pytest.approx(PLACE, abs=0.5)
    labels = {mark.box: mark.label for mark in reading.marks}
    assert (labels[grid.tile_box(0, 1)], labels[grid.tile_box(2, 0)]) == ("A=Y", "C")


@pytest.mark.parametrize(
    "style",
    [
        LIGHT,
        DARK,
        CONTRAST,
        replace(DARK, right=CONTRAST.right, elsewhere=CONTRAST.elsewhere),
        replace(LIGHT, font_size=16),
        replace(LIGHT, outline="#f0f0f0", border=1),
        replace(LIGHT, outline="#e5e7eb", blank="#e5e7eb", radius=12),
        replace(DARK, outline="#242428", blank="#242428", width=80, height=52),
        replace(DARK, border=5),
        replace(LIGHT, gap=18),
        replace(LIGHT, margin=0),
        pictures.HELLO_WORDL,
        replace(LIGHT, radius=31),
        replace(LIGHT, shadow=2),
        replace(DARK, stroke=1, radius=8),
        replace(CONTRAST, gradient=0.3),
    ],
)
@pytest.mark.parametrize("game", [("", ""), (ALPHABET, "zqgoi")])
def test_themes_and_shapes_of_tile(reader, style, game):
    assert outcome(reader, draw(*game, style)) == game


def test_a_thin_font_that_no_template_comes_from(reader):
    game = (ALPHABET.replace("q", "z"), "")  # Its Q is an O with a hair on it, and is refused.
    assert outcome(reader, draw(*game, replace(LIGHT, font=None))) == game


@pytest.mark.parametrize(
    "change",
    [
        lambda picture: rescaled(picture, 0.5),
        lambda picture: rescaled(picture, 1.1),
        lambda picture: rescaled(picture, 3),
        lambda picture: jpeg(picture, 40),
        lambda picture: shifted(picture, (0.85, 0.95, 1)),
        lambda picture: shifted(picture, offset=(-8, 8, -8)),
        lambda picture: covered(picture, (140, 20, 290, 62), BLACK),
        lambda picture: with_pointer(picture, 97, 92),
        lambda picture: with_pointer(picture, 212, 340),
    ],
    ids=[
        "half",
        "110%",
        "triple",
        "jpeg",
        "warm",
        "green",
        "toast-edge",
        "pointer",
        "pointer-on-blank",
    ],
)
def test_what_must_not_stop_a_reading(reader, picture, change):
    assert outcome(reader, change(picture)) == GAME


def test_a_board_on_a_desktop_is_read_again_from_its_area(reader, picture):
    desktop = np.random.default_rng(0).integers(0, 256, (1440, 2560, 3), np.uint8)
    desktop[700 : 700 + picture.shape[0], 1900 : 1900 + picture.shape[1]] = picture
    place = reader.read(desktop).placement
    left, top, width, height = map(
        int, place.box(grid.page_box(Size())).within(Box(0, 0, 2560, 1440))
    )
    crop = desktop[top : top + height, left : left + width]
    assert reader.read_at(crop, place.moved(-left, -top)).position.typed == "cau"
    assert outcome(reader, crop) == GAME


def test_ghost_letters_are_not_typed(reader):
    assert outcome(reader, draw(*GAME, replace(DARK, ink="#3a3a3c"))) == (GAME[0], "")


@pytest.mark.parametrize(
    "change",
    [
        lambda picture: with_tile_moved(picture, LIGHT.box(1, 4), squash=0.6),
        lambda picture: with_tile_moved(picture, LIGHT.box(1, 0), dy=-15),
        lambda picture: np.hstack([picture[:, :180], draw("salet=BYBBG", "crony")[:, 180:]]),
        lambda picture: covered(picture, (140, 28, 290, 76), BLACK),
        lambda picture: covered(picture, (100, 330, 330, 420), WHITE),
        lambda picture: covered(picture, (0, 182, 430, 248), WHITE),
        lambda picture: covered(picture, (0, 0, 430, 114), BLACK),
        lambda picture: covered(picture, (0, 0, 300, 114), WHITE),
        lambda picture: covered(picture, (0, 0, 114, 500), BLACK),
        lambda picture: cv2.addWeighted(
            picture, 0.6, covered(picture, (140, 30, 290, 105), BLACK), 0.4, 0
        ),
        lambda picture: shifted(picture, 0.4),
    ],
    ids=[
        "flip",
        "bounce",
        "half-marked",
        "toast",
        "blank-pop-up",
        "hidden-typing",
        "hidden-top",
        "blank-on-top",
        "hidden-side",
        "fading-toast",
        "dimmed",
    ],
)
def test_a_moving_or_covered_board_is_refused_but_placed(reader, picture, change):
    error = refusal(reader, change(picture))
    assert error.placement is not None
    assert error.marks
    assert "covered" in str(error)


def test_rows_below_the_picture_matter_only_once_they_are_reached(reader, picture):
    assert outcome(reader, picture[:280]) == GAME
    assert isinstance(refusal(reader, picture[:200]), CutOff)
    assert outcome(reader, draw("salet=BYBBG about=GGGGG")[:200])[0].endswith("GGGGG")


@pytest.mark.parametrize("crop", [np.s_[80:], np.s_[115:], np.s_[115:400], np.s_[105:400]])
def test_a_second_row_is_never_taken_for_the_first(reader, picture, crop):
    assert refusal(reader, picture[crop]).placement


def test_a_board_that_has_left_its_place(reader, picture):
    for elsewhere in (np.full_like(picture, 255), np.roll(picture, 30, axis=1), picture[:1, :1]):
        with pytest.raises(Unreadable) as caught:
            reader.read_at(elsewhere, PLACE)
        assert caught.value.placement is None


@pytest.mark.parametrize(("length", "rows"), [(4, 6), (6, 6), (5, 9), (5, 3), (9, 4), (11, 8)])
def test_any_size_is_seen_from_the_grid(reader, length, rows):
    game = f"{'charlatanry'[:length]}={'BYBBGBBBBBB'[:length]}", "wor"
    sheet = reader.read(draw(*game, LIGHT, rows, length)).position
    assert (str(sheet), sheet.typed, sheet.size) == (*game, Size(length, rows))


def test_a_size_that_the_picture_leaves_in_doubt_can_be_told():
    picture = draw("charlat=BYBBGBB", rows=6, columns=7)[:, 48:]
    assert isinstance(refusal(WordleReader(), picture), CutOff)
    assert outcome(WordleReader(told=Size(7)), picture) == ("charlat=BYBBGBB", "")


@pytest.mark.parametrize(
    ("rows", "columns", "gap"), [(6, 3, 5), (12, 12, 5), (6, 7, 0), (2, 10, 5)]
)
def test_other_grids_are_not_found(reader, rows, columns, gap):
    assert not list(reader.locate(draw("", "", replace(LIGHT, gap=gap), rows, columns)))


@pytest.mark.parametrize("tint", pictures.TINTS)
@pytest.mark.parametrize("style", [LIGHT, DARK, CONTRAST], ids=["light", "dark", "contrast"])
def test_a_tinted_screen_needs_no_calibration(reader, tint, style):
    for board in ("salet=BBBBB", "salet=BYBBG"):
        assert outcome(reader, pictures.TINTS[tint](draw(board, style=style))) == (board, "")


@pytest.mark.parametrize("rows", [7, 8])
def test_washed_out_rows_beyond_the_sixth_belong_to_the_board(reader, rows):
    game = " ".join(["salet=BYBBG"] * 6), "cr"
    assert outcome(reader, pictures.TINTS["HDR"](draw(*game, rows=rows))) == game


@pytest.mark.parametrize("board", ["salet=BBBBG", "salet=BYBBG", "salet=GGGGG"])
def test_a_greyscale_picture_is_refused(reader, board):
    grey = draw(board).mean(axis=2).astype(np.uint8)
    assert "no colour" in str(refusal(reader, cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)))


@pytest.mark.parametrize("tint", pictures.HARSH_TINTS)
def test_under_a_harsh_tint_no_board_is_read_wrongly(reader, shared, tint):
    boards = ("salet=BBBBB", "salet=BYBBB", "salet=BBGBB", "salet=GGGGG", "salet=YYGGG")
    cases = [(draw(b, style=style), b) for b in boards for style in (LIGHT, DARK, CONTRAST)]
    folder = shared / "wordle" / "shots"
    for label in json.loads((folder / "labels.json").read_text()):
        if label["file"] in ("nyt-light-crop-lost.png", "nyt-dark-desktop-extension-midgame.png"):
            cases.append((cv2.imread(str(folder / label["file"])), label["board"]))
    for picture, board in cases:
        assert outcome(reader, pictures.HARSH_TINTS[tint](picture)) in ((board, ""), None)


def test_a_strong_night_light_is_undone(reader):
    assert outcome(reader, shifted(draw(*GAME, DARK), (0.1, 0.55, 1))) == GAME


def test_marks_that_no_secret_gives_are_refused_unless_their_colours_are_beyond_doubt(reader):
    board = "crane=GBBBB cloth=BBBBY"
    assert outcome(reader, draw(board)) == (board, "")
    assert "no secret" in str(refusal(reader, draw(board, style=pictures.HELLO_WORDL)))
    assert "no secret" in str(refusal(reader, pictures.TINTS["night light"](draw(board))))


@pytest.mark.parametrize("letter", "ÄÜÉÍÑÅÇØŁБЖИЛПЯΔΘУЄҒ")
def test_a_letter_that_is_not_a_to_z_is_refused(reader, letter):
    for game in (("maxed=BYBBG", ""), ("", "max")):
        assert "not be A to Z" in str(refusal(reader, draw(*game, printed={"x": letter})))


@pytest.mark.parametrize(
    ("file", "cause"),
    [("tile-umlaut-read-as-u", "A to Z"), ("marks-in-letter-colour-1row", "letters are coloured")],
)
def test_boards_that_cannot_be_read_say_why(reader, shared, file, cause):
    assert cause in str(refusal(reader, cv2.imread(str(shared / "inputs" / f"{file}.png"))))


def test_a_lone_row_of_misses_in_brown_is_no_win(reader):
    assert outcome(reader, draw("salet=BBBBB", style=replace(LIGHT, absent="#b45309"))) is None


def test_amber_is_told_by_its_company(reader):
    beside_green, beside_blue = (
        replace(LIGHT, elsewhere="#f59e0b"),
        replace(CONTRAST, right="#f59e0b"),
    )
    for style in (beside_green, beside_blue):
        assert outcome(reader, draw("salet=BYBBG", style=style)) == ("salet=BYBBG", "")
    assert "unknown" in str(refusal(reader, draw("salet=BYBBB", style=beside_green)))


@pytest.mark.parametrize("shape", [(1, 1, 3), (30, 900, 3), (400, 400, 3)])
def test_noise_is_not_a_board(reader, shape):
    assert not list(reader.locate(np.random.default_rng(0).integers(0, 256, shape, np.uint8)))


@pytest.mark.parametrize("game", ["molek", "shenzhen"])
def test_card_games_are_not_wordle(reader, shared, game):
    for path in sorted((shared / game / "shots").glob("*.[pj][np]g"))[::3]:
        assert not list(reader.locate(cv2.imread(str(path)))), path.name


def test_colours_from_two_themes_are_an_unknown_palette(reader):
    error = refusal(reader, draw(*GAME, replace(LIGHT, elsewhere=CONTRAST.right)))
    assert "#f5793a" in str(error)


@settings(max_examples=40)
@given(st.integers(0, 2**32), st.sampled_from([LIGHT, DARK, CONTRAST]))
def test_a_damaged_picture_is_read_rightly_or_refused(reader, seed, style):
    rng = random.Random(seed)
    game = pictures.random_game(rng)
    picture, mishap = pictures.damaged(draw(*game, style), style, rng)
    assert outcome(reader, picture) in (game, None), mishap


def test_under_a_random_tint_a_board_is_read_rightly_or_refused(reader):
    cases = [pictures.tinted_board(seed) for seed in (*range(48), 322)]
    seen = [(outcome(reader, picture), (board, "")) for picture, board, _ in cases]
    assert [pair for pair in seen if pair[0] not in (None, pair[1])] == []
    assert sum(read == truth for read, truth in seen) > len(seen) / 2


@pytest.mark.parametrize(
    ("file", "truth"),
    [
        ("light-warm", ("crane=BBGBB", "")),
        ("dark-warm", ("crane=BBGBB", "")),
        ("contrast-inverted", ("crane=BYBBG", "")),
        ("entry-row-last-light", ("crane=BYBBG moist=BYBYB", "horse")),
    ],
)
def test_tinted_boards_and_a_word_typed_in_the_last_row(reader, shared, file, truth):
    assert outcome(reader, cv2.imread(str(shared / f"inputs/wordle-{file}.png"))) == truth


def test_a_board_in_a_terminal_is_told_the_true_cause(reader, shared):
    picture = cv2.imread(str(shared / "inputs/wordle-terminal-dark.png"))
    assert "terminal" in str(refusal(reader, picture))


@pytest.mark.parametrize(
    "other",
    [
        lambda: draw("abcd=GYBB " * 4, "", LIGHT, 4, 4, dict.fromkeys("abcd", "#")),
        lambda: draw("abcd=BBBB efgh=BBBB ijkl=BBBB mnop=BBBB", rows=4, columns=4),
        lambda: draw("abcde=GYBYG " * 6, printed=dict(zip("abcde", "#%&@?", strict=True))),
    ],
    ids=["signs on a small grid", "a tray of letters", "signs on our grid"],
)
def test_another_game_with_a_grid_is_not_called_wordle(reader, other):
    assert refusal(reader, other()).placement is None


def test_a_board_that_a_cover_in_the_pages_colour_has_shortened_is_refused_by_its_keys(reader):
    page = registry.load("wordle").practice(Setup(1, "crane=BYBBG moist=BYBYB"), report_nothing)
    whole = practice_picture(page, 9)
    row = reader.read(whole).placement.box(Box(-0.05, -0.05, 5.1, 1.05))
    shortened = covered(whole, (row.left, row.top, row.right, row.bottom), whole[int(row.top), 2])
    assert "keyboard" in str(refusal(reader, shortened))
