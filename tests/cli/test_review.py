import json
from pathlib import Path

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


def test_words_alone_give_the_review_of_their_clues(charlatan, atch):
    lists = [each for name, path in atch.items() for each in (f"--{name}", path)]
    won, marked, left = (
        charlatan("review", "wordle", *game.split(), *lists, "--json").lines[0]
        for game in ("BATCH hatch", "batch=BGGGG hatch=GGGGG", "batch --answer HATCH")
    )
    assert won == marked
    assert (left["result"], left["rows"]) == ("unfinished", won["rows"][:1])
    assert left["ours"] == won["ours"] == ["climb", "hatch"]
    assert api.review("wordle", "batch=BGGGG", **atch).record["ours"] is None


@pytest.mark.parametrize(
    ("guess", "remark", "breaks"),
    [
        ("shiny", "It uses S, already ruled out.", True),
        ("mirth", "It breaks hard mode: it does not keep the green E in place 5.", True),
        ("phone", "It breaks hard mode: it leaves out the A that row 1 found.", True),
        ("crane", "It has A in place 3, where row 1 showed that it is not.", False),
        ("range", "It could have won.", False),
    ],
)
def test_a_row_is_told_which_clue_it_ignored(guess, remark, breaks):
    game = f"slate {guess}"
    rules = api.load_game("wordle", hard=True, answer="maize")
    row = rules.review(game).record["rows"][1]
    assert remark in row["remarks"]
    assert (row["breaks_hard_mode"], row["could_win"]) == (breaks, guess == "range")


def test_a_split_is_compared_and_hard_mode_is_named_only_when_asked_for(atch):
    first, second = api.review("wordle", "batch=BGGGG climb=YBBBB", **atch).record["rows"]
    assert first["remarks"][-1] == "It leaves up to 3 words; CLIMB leaves up to 1."
    assert second["breaks_hard_mode"] and "hard" not in " ".join(second["remarks"])


def test_many_games_end_with_a_summary_that_json_keeps_apart(charlatan, atch, tmp_path):
    (file := tmp_path / "games.csv").write_text("climb,match\nbatch,catch,hatch\nclimb,hatch\n")
    arguments = ["review", "wordle", "--file", file, "--answers", atch["answers"]]
    arguments += ["--guesses", atch["guesses"]]
    summary = charlatan(*arguments).out.partition("Summary of 3 games")[2]
    assert "Won in 2       2  ##\nWon in 3       1  #\n" in summary
    assert "Costliest rows:\nGame 2, row 1: BATCH, skill 50." in summary
    ran = charlatan(*arguments, "--json")
    skill = round(sum(line["skill"] for line in ran.lines) / 3)
    assert len(ran.lines) == 3 and f"mean skill {skill}," in ran.err


def test_a_run_ends_with_its_word_and_can_be_reviewed(charlatan):
    assert "no run has played" in charlatan("review", "wordle", "--run").err
    out = charlatan("demo", "wordle", "--wins", "1", "--seed", "1").out
    (line,) = charlatan("review", "wordle", "--run", "--json").lines
    word = f"The word was {line['secret'].upper()}."
    rows = "".join(f"  {row['guess'].upper()}  {row['marks']}\n" for row in line["rows"])
    assert f"{rows}{word}\n" in out
    page = Path(charlatan("report", "--json").lines[0]["report"]).read_text("utf-8")
    assert word in page and page.count('<b style="background: #') == 5 * len(line["rows"])


def journal(home, *events):
    (folder := home / "runs/20260101-120000-wordle").mkdir(parents=True)
    start = [{"event": "start", "version": 1, "game": "wordle", "goal": 2}, {"event": "game"}]
    (folder / "journal.jsonl").write_text("\n".join(map(json.dumps, [*start, *events])))


HIDDEN_WIN = {"event": "win", "board": "slate=BBYBB"}
TRYING = {"event": "trying", "board": "slate=BBYBB", "move": "Guess HAPPY"}


@pytest.mark.parametrize(
    ("events", "flags", "said"),
    [
        ([TRYING, HIDDEN_WIN, {"event": "game"}], [], "Won in 2"),
        ([HIDDEN_WIN], [], "add --answer"),
        ([HIDDEN_WIN], ["--answer", "happy"], "Won in 2"),
        ([{"event": "move", "board": "slate=BBYBB"}], [], "Unfinished"),
        ([{"event": "loss", "board": "slate=BBYBB corny=BBBBG"}], [], "Lost"),
        ([{"event": "abandoned", "board": "slate=?????"}], [], "slate --answer WORD"),
        ([{"event": "loss", "board": "<b>"}], [], "no run has played"),
    ],
)
def test_an_old_journal_is_reviewed_where_it_holds_enough(charlatan, home, events, flags, said):
    journal(home, *events)
    ran = charlatan("review", "wordle", "--run", *flags)
    assert said in ran.out + ran.err


def test_the_report_of_a_lost_game_names_the_words_that_fit(charlatan, home):
    journal(home, {"event": "loss", "board": "miami=BBYBB paths=YGBYB"})
    page = Path(charlatan("report", "--json").lines[0]["report"]).read_text("utf-8")
    assert "6 known words fit; the likeliest are HAPPY, HARPY" in page
