from itertools import islice, product
from random import Random
from string import ascii_lowercase

import pytest

from solver.errors import BadInput
from solver.wordle import (
    Board,
    Clue,
    NoWordFits,
    Solver,
    Suggestion,
    allowed_in_hard_mode,
    book,
    marks,
    parse,
    search,
)
from solver.wordle.lexicon import DATA, MOST_WORDS, Lexicon

ATCH = ["batch", "catch", "hatch", "latch", "match"]


@pytest.fixture(scope="module")
def solver():
    return Solver()


@pytest.fixture(scope="module")
def answers(shared):
    return (shared / "wordle/words/answers-2021.txt").read_text().split()


def test_it_takes_over_from_somebody_elses_guesses(solver):
    assert "happy" in solver.suggest(parse("miami=00100 paths=12010 panel=12000")).candidates


def test_a_won_board_gives_its_word_even_if_unknown(solver):
    assert solver.suggest(parse("crane=BBBBB zzzzz=GGGGG")) == Suggestion("zzzzz", ("zzzzz",))


def test_a_lost_board_still_lists_what_the_word_could_be(solver):
    assert "watch" in solver.suggest(parse("batch=BGGGG " * 6)).candidates


def test_the_last_guess_is_the_likeliest_candidate(solver):
    suggestion = solver.suggest(parse("batch=BGGGG " * 5))
    assert suggestion.guess == suggestion.candidates[0]


def test_refused_words_are_neither_guessed_nor_listed(solver):
    for board in (Board(), parse("batch=BGGGG")):
        refused = []
        for _ in range(4):
            suggestion = solver.suggest(board, refused)
            assert not {suggestion.guess, *suggestion.candidates} & set(refused)
            refused += [suggestion.guess, suggestion.candidates[0]]


def test_it_widens_to_the_guesses_and_then_to_the_shipped_list():
    solver = Solver(["crane"], ["watch"])
    assert solver.suggest(parse("batch=BGGGG")).candidates == ("watch",)
    assert "match" in solver.suggest(parse("batch=BGGGG watch=BGGGG")).candidates


def test_plurals_are_unlikely_but_found(solver):
    assert "books" not in solver.answers
    assert solver.play("books")[-1] == "books"


def test_a_list_left_out_is_filled_from_the_shipped_one():
    assert Solver(answers=ATCH).suggest(Board()).guess not in ATCH
    assert Solver(guesses=["CRANE", "books", "zzzzz"]).answers == ("crane",)
    assert Solver(guesses=["zzzzz"]).answers == ("zzzzz",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "crane=GBBBB moist=BBBBB clump=BBBBB",
            r"^crane=GBBBB \(row 1\) and clump=BBBBB \(row 3\)",
        ),
        ("speed=BBBYB", r"^speed=BBBYB \(row 1\) conflicts with itself"),
        ("crane=GGGGY", "conflicts with itself"),
        ("crane=BBBBB crane=GGGGG", r"row 1.*row 2\) conflict"),
        ("zzzzq=GGGGB", "not known"),
    ],
)
def test_it_says_why_no_word_fits(solver, text, message):
    with pytest.raises(NoWordFits, match=message):
        solver.suggest(parse(text))


def test_an_unknown_secret_is_a_loss(solver):
    for guesses in (solver.play("zzzzz"), solver.play_naively("zzzzz", Random(1))):
        assert 1 <= len(guesses) <= 6
        assert "zzzzz" not in guesses


def test_the_naive_player_guesses_only_words_that_fit(solver):
    guesses = solver.play_naively("happy", Random(1))
    for turn, earlier in enumerate(guesses, start=1):
        assert all(marks(earlier, later) == marks(earlier, "happy") for later in guesses[turn:])


@pytest.mark.parametrize("words", [[], ["four"], ["crâne"]])
def test_unusable_lists_are_refused(words):
    with pytest.raises(BadInput, match="answers"):
        Solver(words)


def test_an_overlong_list_is_refused():
    words = [*map("".join, islice(product(ascii_lowercase, repeat=5), MOST_WORDS + 1))]
    with pytest.raises(BadInput, match="150,000"):
        Solver(guesses=words)


@pytest.mark.parametrize("hard", [False, True])
def test_the_shipped_books_match_the_shipped_list(hard):
    shipped = book.load(DATA, opening := Lexicon(None, None).question(Board(), hard=hard))
    assert shipped and shipped.replies, "run scripts/make_words.py"
    assert [shipped.mean_guesses] == pytest.approx(
        book.mean_guesses(opening, shipped.openers[:1], 0), abs=0.005
    )


def test_the_opener_is_cached_by_content(tmp_path, monkeypatch):
    first = Solver(ATCH, ["climb"], cache=tmp_path).suggest(Board())
    Solver(ATCH, ["climb"], cache=tmp_path, hard=True).suggest(Board())
    Solver(ATCH[1:], ["climb"], cache=tmp_path).suggest(Board())
    assert len(list(tmp_path.iterdir())) == 3
    monkeypatch.delattr(book, "prepare")
    assert Solver(ATCH[::-1], ["climb"], cache=tmp_path).suggest(Board()) == first


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff{",
        b"[]",
        b'{"openers": ["zzzzz"], "replies": {}}',
        b'{"openers": 1, "replies": 2}',
    ],
)
def test_a_damaged_cache_is_made_again(tmp_path, damage):
    first = Solver(ATCH, ["climb"], cache=tmp_path).suggest(Board())
    (file,) = tmp_path.iterdir()
    sound = file.read_bytes()
    file.write_bytes(damage)
    assert Solver(ATCH, ["climb"], cache=tmp_path).suggest(Board()) == first
    assert file.read_bytes() == sound


def test_an_unwritable_cache_is_harmless(tmp_path):
    (tmp_path / "file").touch()
    assert Solver(ATCH, ["climb"], cache=tmp_path / "file/cache").suggest(Board()).guess == "climb"


def test_preparation_reports_its_progress(monkeypatch):
    monkeypatch.setattr(search, "QUICK", 0)
    reports = []
    Solver(ATCH, ["climb"], progress=lambda *report: reports.append(report)).suggest(Board())
    assert len(reports) > 10
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


def test_interrupted_preparation_leaves_no_cache(solver, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Solver(solver.answers, cache=tmp_path, progress=interrupt).suggest(Board())
    assert not list(tmp_path.iterdir())


def test_hard_mode_keeps_to_its_rules():
    solver = Solver(hard=True)
    for secret in Random(1).sample(solver.answers, 60):
        board = Board()
        for guess in solver.play(secret):
            assert allowed_in_hard_mode(guess, board)
            board = board.after(Clue(guess, marks(guess, secret)))
        assert board.is_won


def test_the_shipped_list_wins_every_eighth_answer_of_2021(solver, answers):
    games = [solver.play(secret) for secret in answers[::8]]
    assert [game[-1] for game in games] == answers[::8]
    assert sum(map(len, games)) == 987


def test_the_games_lists_reach_the_proven_optimum(shared, answers, monkeypatch):
    # Choosing among the openers is slow, so this starts from the one that is known to be best.
    monkeypatch.setattr(book, "prepare", lambda *_: book.Book(["salet"], {}))
    solver = Solver(answers, (shared / "wordle/words/guesses-2021.txt").read_text().split())
    games = [solver.play(secret) for secret in answers]
    assert [game[-1] for game in games] == answers
    assert sum(map(len, games)) == 7920
