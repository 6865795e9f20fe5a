from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.errors import NotationError
from solver.tables import LeftOut
from solver.wordle import Board, Clue, Repeats, Size, Solver, allowed_in_hard_mode, marks, played
from solver.wordle.remarks import Fact

# With so few letters, most words repeat one.
ALL_WORDS = ["".join(letters) for letters in product("abcd", repeat=4)]
words = st.sampled_from(ALL_WORDS)


def holds(ignored, word):
    letter, number = ignored.letter, ignored.number
    return {
        Fact.AT: word[number - 1] == letter,
        Fact.NOT_AT: word[number - 1] != letter,
        Fact.AT_LEAST: word.count(letter) >= number,
        Fact.AT_MOST: word.count(letter) <= number,
    }[ignored.fact]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(words, min_size=1, max_size=25, unique=True),
    st.lists(words, min_size=1, max_size=4),
    st.sampled_from(Repeats),
    st.booleans(),
)
def test_every_remark_agrees_with_plain_scoring(answers, guesses, repeats, hard):
    def fitting(among, clues):
        return [w for w in among if all(marks(c.word, w, repeats) == c.marks for c in clues)]

    def most_left(guess, fits):
        return max(
            Counter(marks(guess, w, repeats) for w in fits if w != guess).values(), default=0
        )

    *earlier, clue = (Clue(word, marks(word, answers[0], repeats)) for word in guesses)
    if answers[0] in guesses[:-1] or not earlier:  # an empty board would have a book prepared
        earlier = [Clue("zzzz", "BBBB")]
    board = Board(tuple(earlier), Size(4), repeats)
    grade = Solver(answers, answers, size=Size(4), hard=hard).grade(board, clue)
    fits = fitting(answers, earlier)
    assert grade.chance.could_win == (clue.word in fits)
    assert bool(grade.ignored) == (not fitting([clue.word], earlier))
    for each in grade.ignored:
        assert not holds(each, clue.word)
        assert all(holds(each, word) for word in fitting(ALL_WORDS, [earlier[each.row - 1]]))
    breaks = any(each.breaks_hard_mode for each in grade.ignored)
    assert breaks != allowed_in_hard_mode(clue.word, board)
    assert grade.split.most_left == most_left(clue.word, fits)
    assert grade.split.most_left_by_best == most_left(grade.best, fits)


WON = "crane=BBBBG moist=BGBGB house=GGGGG"
SIX = "crane,moist,mouse,louse,douse,rouse"


def games(text):
    entries = [entry for _, entry in played.split(text, LeftOut())]
    for entry in entries:
        if isinstance(entry, Exception):
            raise entry
    return [played.parse(entry) for entry in entries]


@pytest.mark.parametrize(
    "text",
    [
        "CRANE, MOIST, HOUSE",
        "Crane, moist, house.",
        "crane -> moist -> house  # lucky",
        "crane/moist/house",
        "March: crane moist house",
        "1. crane moist house",
        "Wordle 1,234 3/6 crane moist house",
        "My Wordle games\n\ncrane moist house",
        "Monday,crane,moist,house,,,",
        "3 March 2024\tcrane\tmoist\thouse\t-\t-\t3",
        "2024-03-03 08:15;crane;moist;house;won",
        "guess 3,guess 1,date,guess 2\nhouse,crane,2024-03-03,moist",
        'note,guesses\n"so\nclose","crane\nmoist\nhouse"',
        "words\ncrane moist house",
        "month,guesses,note\nMarch,crane moist house,tough",
        "guesses\ncrane,moist,house",
        "My games\nDate;Answer;Guess 1;Guess 2;Guess 3;Guess 4\n1.3.24;HOUSE;crane;moist;house;-",
        "player,1,2,3,4,5,6,guesses\nAlice,crane,moist,house,,,,3",
        "wordle,first,second,third,word\n1201,crane,moist,house,house",
        "| day | guesses |\n|---|---|\n| Friday | crane, moist, house |",
        f"day,clues,answer\nMonday,{WON},house",
    ],
)
def test_a_game_is_found_among_labels(text):
    assert [str(board) for board in games(text)] == [WON]


@pytest.mark.parametrize(
    "text",
    [
        f"{SIX} (answer: house)",
        f"g1,g2,g3,g4,g5,g6,solution,score\n{SIX},house,X/6",
        "clues,answer\n" + "crane=BBBBG " * 6 + ",house",
    ],
)
def test_a_lost_game_has_its_answer_beside_it(text):
    (board,) = games(text)
    assert (board.is_lost, board.secret) == (True, "house")


def test_games_with_and_without_marks_share_a_file_and_no_game_is_taken_for_a_header():
    boards = games(f"start,first,guess\n{WON}\nbuggy baggy")
    assert [board.secret for board in boards] == ["guess", "house", "baggy"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crane=BBBBG moist house", "'moist' is marked 'house'"),
        ("crane bbybh", "'h' is not a mark"),
        ("crane wwgyw", "'w' is not a mark"),
        ("crane moist hous", "has 4 letters"),
        ("crane,moist,a b c\ncrane,house", "not a word"),
        ("crane mo1st house", "not a word"),
        ("g1,g2,g3\ncrane,moi,house", "not a word"),
        ("crane\nmoist\nhouse", "one game or many"),
        ("March,crane,moist,house", "a guess or a label"),
        (f"{SIX},house", "answer=WORD"),
        ("house,crane,moist,house", "more words follow"),
        (f"{SIX},X/6", "was lost"),
        (f"1,2,3,4,5,6,won\n{SIX},no", "was lost"),
        ("Versuch 1,Versuch 2,Lösung\ncrane,moist,house", "a guess, the answer or a label"),
        ("crane=BBBBB answer=house", "would mark 'crane' BBBBG"),
        ("geese=BYYGG answer=house", "--repeats naive"),
        ("crane answer=house answer=mouse", "Give one"),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(text, cause):
    with pytest.raises(NotationError, match=cause):
        games(text)
