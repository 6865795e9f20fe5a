import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.practice.game import Setup
from bot.practice.wordle import WordlePage, art, rules
from solver.wordle.rules import marks
from tests.practice.sitting import Sitting

WORDS = {"secrets": ["happy"], "allowed": ["miami", "paths", "hasty"]}
words = st.text("abc", min_size=5, max_size=5)


def guess(sitting, word):
    sitting.type(*word, "enter")
    sitting.wait(1)


def test_repeated_letters():
    assert rules.score("sease", "essay").marks == "YYYYB"


@given(words, words)
def test_the_page_and_the_solver_mark_alike(word, secret):
    assert rules.score(word, secret).marks == marks(word, secret)


def test_a_win_and_the_next_round():
    sitting = Sitting(WordlePage, **WORDS)
    guess(sitting, "paths")
    guess(sitting, "happy")
    assert sitting.game.board == "paths=YGBYB happy=GGGGG"
    assert sitting.reported("win") == [{"wins": 1, "secret": "happy", "moves": 2}]
    sitting.type("enter")
    assert sitting.game.board == ""


def test_six_wrong_guesses_lose():
    sitting = Sitting(WordlePage, **WORDS)
    for _ in range(6):
        guess(sitting, "miami")
    assert len(sitting.reported("loss")) == 1


def test_a_refused_word_stays_until_it_is_erased():
    sitting = Sitting(WordlePage, **WORDS)
    guess(sitting, "happz")
    assert sitting.reported("refused") == [{"word": "happz", "reason": "Not in word list"}]
    guess(sitting, ["backspace", "f5", "y"])
    assert sitting.game.wins == 1


def test_keys_are_ignored_while_tiles_turn():
    sitting = Sitting(WordlePage, **WORDS)
    sitting.type(*"miami", "enter", *"happy", "enter")
    assert sitting.game.board == "miami=BBYBB"


def test_the_keyboard_on_the_page_types():
    sitting = Sitting(WordlePage, **WORDS)
    for name in (*"happy", "enter"):
        sitting.click(art.Layout(5, 6).keys()[name].center)
    assert sitting.game.board == "happy=GGGGG"


@pytest.mark.parametrize(
    ("word", "reason"), [("miami", "2nd letter must be A"), ("hasty", "Guess must contain P")]
)
def test_hard_mode(word, reason):
    sitting = Sitting(WordlePage, **WORDS, board="paths=YGBYB", hard=True)
    guess(sitting, word)
    assert sitting.reported("refused") == [{"word": word, "reason": reason}]


def test_the_dialog_comes_after_a_delay():
    sitting = Sitting(WordlePage, **WORDS)
    guess(sitting, "happy")
    x, y = art.Layout(5, 6).tile_centre(0, 0)
    green = [0x64, 0xAA, 0x6A]
    sitting.wait(1.5)
    assert list(sitting.look()[y - 25, x - 25]) == green
    sitting.wait(1.5)
    assert list(sitting.look()[y - 25, x - 25]) != green


def test_a_board_gets_a_secret_that_fits_it():
    sitting = Sitting(WordlePage, secrets=["crony", "happy", "salet"], board="paths=YGBYB")
    assert sitting.reported("round")[0]["secret"] == "happy"


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"board": "paths=YGB"}, "like salet=BYBBG"),
        ({"board": "paths=BBBBB"}, "none of the secret words fits"),
        ({"board": "happy=GGGGG paths=YGBYB"}, "over before"),
        ({"secrets": []}, "at least one secret"),
        ({"secrets": ["four"]}, "is not a word of 4"),
        ({"theme": "sepia"}, "the themes are light, dark"),
        ({"lose_input": 2}, "from 0 to 1"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(setup, cause):
    with pytest.raises(ValueError, match=cause):
        WordlePage(Setup(**WORDS | setup))


def test_another_size_with_naive_marks():
    page = WordlePage(Setup(secrets=["banner"], allowed=["banana"], rows=8, naive=True))
    for name in [*"banana", "enter"]:
        page.key(name, 0)
    assert page.board == "banana=GGGYYY"
    assert page.draw(9).size == (500, 834)
