import pytest

from bot import api
from tests.screenshots import saved

GAME = ["miami=BBYBB", "paths=YGBYB", "happy=GGGGG"]


@pytest.fixture
def atch(tmp_path):
    (answers := tmp_path / "answers").write_text("batch catch hatch match")
    (guesses := tmp_path / "guesses").write_text("climb")
    return {"answers": answers, "guesses": guesses}


def grades(clues, **options):
    rows = api.review("wordle", clues, **options).record["rows"]
    return [(row["before"], row["after"], row["best"], row["skill"], row["luck"]) for row in rows]


def test_each_row_agrees_with_what_solve_would_have_said(charlatan):
    (line,) = charlatan("review", "wordle", *GAME, "--json").lines
    said = [api.solve("wordle", " ".join(GAME[:count])).record for count in range(4)]
    for row, before, after, clue in zip(line["rows"], said, said[1:], GAME, strict=False):
        assert f"{row['guess']}={row['marks']}" == clue
        assert row["best"] == before["guess"]
        assert (row["before"], row["after"]) == (
            len(before["candidates"]),
            len(after["candidates"]),
        )
        assert (row["skill"] == 100) == (row["guess"] == row["best"])
    assert [bool(row["remaining"]) for row in line["rows"]] == [False, True, True]
    assert line["result"] == "won"


def test_skill_and_luck_are_as_defined(atch):
    assert grades("climb=YBBYB match=GGGGG", **atch) == [
        (4, 1, "climb", 100, 50),
        (1, 1, "match", 100, 50),
    ]
    # BATCH needs 2.5 guesses to CLIMB's 2, and wins one time in four.
    assert grades("batch=GGGGG", **atch) == [(4, 1, "climb", 50, 88)]
    assert grades("batch=BGGGG", **atch) == [(4, 3, "climb", 50, 38)]
    # A word that is in no list, and tells nothing, wastes a whole guess.
    assert grades("zzzzz=BBBBB", **atch) == [(4, 4, "climb", 0, 50)]


def test_in_the_last_row_only_the_chance_of_winning_counts(atch):
    assert grades("climb=YBBYB", rows=1, **atch)[0][3] == 0
    assert grades("hatch=BGGGG", rows=1, **atch)[0][3] == 100


def test_a_secret_in_no_list_leaves_later_rows_ungraded(charlatan):
    ran = charlatan("review", "wordle", "slate=BBBBB", "qzxqz=GGGGB", "qzxqj=GGGGG")
    assert (ran.status, ran.out.splitlines()[5].split()[-3:]) == (0, ["-", "-", "-"])


def test_the_result_comes_first_and_few_words_are_named(charlatan):
    out = charlatan("review", "wordle", *GAME[:2]).out
    assert out.startswith("Unfinished: 6 words are left.")
    assert "After PATHS: HAPPY" in out


def test_a_screenshot_is_reviewed(charlatan, tmp_path):
    picture = saved("wordle", tmp_path / "shot.png")
    (line,) = charlatan("review", "wordle", "--image", picture, "--all", "--json").lines
    (row,) = line["rows"]
    assert (row["guess"], len(row["remaining"])) == ("crane", row["after"])


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["wordle"], 2, "WORD=MARKS"),
        (["wordle", ""], 2, "nothing to review"),
        (["molek", "66"], 2, "only wordle"),
        (["wordle", "crane=GGGGG", "crane=GGGGG"], 2, "after a winning row"),
        (["wordle", "crane=GBBBB", "cloud=BBBBB"], 1, "conflict"),
    ],
)
def test_what_cannot_be_reviewed_is_refused_with_the_cause(charlatan, arguments, status, words):
    ran = charlatan("review", *arguments)
    assert (ran.status, words in ran.out + ran.err) == (status, True)


def test_one_bad_game_in_a_file_does_not_stop_the_rest(charlatan, tmp_path):
    (file := tmp_path / "games.txt").write_text("crane=GGGGG slate=BBGBG\n\nmoist=GGGGG\n")
    ran = charlatan("review", "wordle", "--file", str(file), "--json")
    bad, good = ran.lines
    assert (ran.status, "crane=GGGGG" in bad["error"], good["result"]) == (2, True, "won")
