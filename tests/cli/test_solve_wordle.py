import pytest

from bot import api

ATCH = "batch catch hatch latch match"


def test_every_word_that_fits_is_listed_with_the_rare_ones_marked(charlatan):
    assert "(ADMIN ADMIX*)" in charlatan("solve", "wordle", "admit=GGGGB").out
    (line,) = charlatan("solve", "wordle", "admit=GGGGB", "--json").lines
    assert (line["guess"], line["candidates"], line["rare"]) == (
        "admin",
        ["admin", "admix"],
        ["admix"],
    )


def test_long_lists_break_between_words(charlatan, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    out = charlatan("solve", "wordle", "slate=BBGBG", "--all").out
    candidates = charlatan("solve", "wordle", "slate=BBGBG", "--json").lines[0]["candidates"]
    assert max(map(len, out.splitlines())) < 50 < len(candidates)
    assert all(word.upper() in out for word in candidates)


def test_only_the_likeliest_are_shown_unless_all_are_asked_for(charlatan):
    out = charlatan("solve", "wordle", "crane=BBBBB").out
    candidates = charlatan("solve", "wordle", "crane=BBBBB", "--json").lines[0]["candidates"]
    assert [word.upper() in out for word in candidates[:21]] == [True] * 20 + [False]
    assert (f"{len(candidates):,} (" in out, "--all" in out, len(candidates) > 1000) == (1, 1, 1)
    assert "--all does not apply" in charlatan("solve", "molek", "--all").err


def test_the_helper_ranks_its_choices_by_the_figure_that_it_shows(charlatan, tmp_path):
    (words := tmp_path / "words").write_text(f"{ATCH} patch watch climb plumb whelp crane")
    command = "solve", "wordle", "--answers", words, "--guesses", words
    lines = charlatan(*command, "--json", stdin="batch=bgggg\n").lines
    out = charlatan(*command, stdin="batch=bgggg\n").out
    for line in lines:
        figures = [each["mean_guesses"] for each in line["alternatives"]]
        assert (figures, line["guess"]) == (sorted(figures), line["alternatives"][0]["guess"])
        assert len(figures) > 1
        assert f"{line['guess'].upper()}  {figures[0]:.2f}" in out


def test_the_size_comes_from_the_clues_the_flags_or_the_list(charlatan, tmp_path):
    (words := tmp_path / "words").write_text("planet\nbanana")
    for arguments in (["planet=BBYBBG"], ["", "--length", 6], ["", "--answers", words]):
        assert len(charlatan("solve", "wordle", *arguments, "--json").lines[0]["guess"]) == 6
    assert "Out of rows" in charlatan("solve", "wordle", "batch=BGGGG", "--rows", 1).out
    assert "has 5 letters" in charlatan("solve", "wordle", "batch=BGGGG", "--length", 6).err


def test_naive_marks_are_noticed_unless_the_rule_is_named(charlatan):
    noticed = charlatan("solve", "wordle", "geese=BYYGG", "--json")
    told = charlatan("solve", "wordle", "geese=BYYGG", "--json", "--repeats", "naive")
    assert "those" in noticed.lines[0]["candidates"]
    assert (noticed.lines, "naive" in noticed.err, told.err) == (told.lines, True, "")
    assert "conflicts" in charlatan("solve", "wordle", "geese=BYYGG", "--repeats", "usual").out


def test_the_helper_takes_marks_alone_survives_a_slip_and_undoes(charlatan):
    ran = charlatan("solve", "wordle", "--json", stdin="bbbbb\nnonsense\nundo\nhappy=GGGGG\n")
    opener = ran.lines[0]["guess"]
    assert [line["board"] for line in ran.lines] == ["", f"{opener}=BBBBB", "", "happy=GGGGG"]
    assert "not added" in ran.err


def test_the_helper_explains_itself_skips_words_and_offers_others(charlatan, tmp_path):
    (answers := tmp_path / "answers").write_text(ATCH)
    (guesses := tmp_path / "guesses").write_text("climb")
    flags = "--answers", answers, "--guesses", guesses, "--json"
    ran = charlatan("solve", "wordle", *flags, stdin="help\nskip\nskip latch\nbgggg\n")
    first, skipped, ruled_out, played = ran.lines
    assert "take back the last row" in ran.err
    assert first["alternatives"][0] == {
        "guess": "climb",
        "mean_left": 1,
        "most_left": 1,
        "could_win": False,
        "mean_guesses": 2,
    }
    assert first["alternatives"][1]["most_left"] == 4
    assert skipped["guess"] in ATCH
    assert "latch" not in ruled_out["candidates"]
    assert played["board"] == f"{ruled_out['guess']}=BGGGG"


def test_bench_plays_any_size_and_rule(charlatan, tmp_path):
    (secrets := tmp_path / "secrets").write_text("pear")
    ran = charlatan("bench", "wordle", "--secrets", secrets, "--rows", 9, "--repeats", "naive")
    assert "Won 1 of 1" in ran.out
    assert "1 word of 4 letters" in ran.err


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("words.js", "apple grape lemon"),
        ("words.json", "apple grape lemon"),
        ("words.csv", "apple grape lemon"),
        ("letter-columns.csv", "apple grape"),
        ("words-mixed-encoding.txt", "crane happy"),
    ],
)
def test_a_list_gives_its_words_and_says_how_many(charlatan, shared, name, words):
    path = shared / "inputs" / name
    ran = charlatan("solve", "wordle", "", "--answers", path, "--guesses", path, "--json")
    assert ran.lines[0]["candidates"] == words.split()
    assert f"took {len(words.split())} words" in ran.err


def test_a_shared_result_gets_one_message(charlatan, shared):
    ran = charlatan("solve", "wordle", "--file", shared / "inputs/share.txt", "--json")
    (line,) = ran.lines
    assert (ran.status, "add the words" in line["error"]) == (2, True)


@pytest.mark.parametrize(
    ("name", "flags", "words", "note"),
    [
        ("words-hunspell.dic", [], "about crane grape moist plant slate", "took 6 words"),
        ("words-accents.txt", [], "sueco suelo", "left out 4 with accents, which --fold-accents"),
        ("words-accents.txt", ["--fold-accents"], "arbol dueno lapiz sueco suelo sueno", "took 6"),
        ("words-dated.txt", [], "ahead mourn nasty rupee snout", "left out 1 heading line"),
        (
            "words-missing-count.csv",
            [],
            "mango grape peach lemon melon apple",
            "weighted by its frequencies; 1 with no count, such as 'apple'",
        ),
    ],
)
def test_a_list_says_what_it_left_out(charlatan, shared, name, flags, words, note):
    path = shared / "inputs" / name
    ran = charlatan("solve", "wordle", "", "--answers", path, "--guesses", path, "--json", *flags)
    assert ran.lines[0]["candidates"] == words.split()
    assert note in ran.err


def test_accents_fold_in_clues_secrets_and_the_library(charlatan, tmp_path):
    (words := tmp_path / "words").write_text("señor\nárbol", "utf-8")
    lists = "--answers", words, "--guesses", words, "--fold-accents", "--json"
    ran = charlatan("bench", "wordle", "--secrets", words, *lists)
    assert [line["secret"] for line in ran.lines] == ["senor", "arbol"]
    advice = api.solve("wordle", "señor=BBBGY", answers=words, fold_accents=True)
    assert advice.record["candidates"] == ("arbol",)
    assert "--fold-accents does not apply" in charlatan("play", "molek", "--fold-accents").err


def test_an_ambiguous_list_is_refused_by_name(charlatan, tmp_path):
    (words := tmp_path / "pairs").write_text("1,apple,pomme\n2,peach,peche\n3,olive,olive")
    ran = charlatan("solve", "wordle", "", "--answers", words)
    assert (ran.status, "pairs: The words could be in" in ran.err) == (2, True)


def test_clues_beside_their_days(charlatan, shared):
    ran = charlatan("solve", "wordle", "--file", shared / "inputs/clues-with-days.csv", "--json")
    assert [line["board"] for line in ran.lines] == ["salet=BYBBG crony=GBBBB", "miami=BBYBB"]
    assert "1 heading line ('day,clues'), 2 labels" in ran.err
