from contextlib import suppress
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import BadInput
from solver.wordle import Board, Solver
from solver.wordle.word_lists import read_listing

FRUIT = ("apple", "grape", "lemon")
LISTS = [
    "words\napple\ngrape\nlemon",
    "Guess\napple\ngrape\nlemon",
    "Daily words\n\napple\ngrape\nlemon",
    "words = apple, grape, lemon",
    "count: 3\nwords:\n  - apple\n  - grape\n  - lemon",
    "1. Apple\n2. Grape\n3. Lemon",
    "apple grape\nlemon  // about fruit",
    "apple: a round fruit\ngrape: grows on a vine\nlemon: quite sour",
    "entry,known\napple,true\ngrape,false\nlemon,false",
    "apple,false\ngrape,false\nlemon,false",
    "theme;word\nfruit;apple\nvines;grape\nsours;lemon",
    "#,day,answer,notes\n1,2024-01-01,APPLE,tough\n2,2024-01-02,GRAPE,\n3,2024-01-03,LEMON,quick",
    "Fruit\nMade,today\n\nindex\tfruit\tlength\n1\tapple\t5\n2\tgrape\t5\n3\tlemon\t5",
    "| word | level |\n|---|---|\n| apple | 1 |\n| grape | 1 |\n| lemon | 1 |",
    "first,second,third,fourth,fifth\na,p,p,l,e\ng,r,a,p,e\nl,e,m,o,n",
    "l5,l4,l3,l2,l1\ne,l,p,p,a\ne,p,a,r,g\nn,o,m,e,l",
    "day,2nd,1st,3rd,4th,5th\n7,p,a,p,l,e\n8,r,g,a,p,e\n9,e,l,m,o,n",
    "a b c d e\nA P P L E\nG R A P E\nL E M O N",
    '["apple", "grape", "lemon"]',
    '```json\n["apple", "grape", "lemon"]\n```',
    '{"count": 3, "theme": "light", "words": ["apple", "grape", "lemon"], "tags": ["fruit"]}',
    '{"about": {"title": "Fruit"}, "data": {"words": ["apple", "grape", "lemon"]}}',
    '{"a": ["apple"], "g": ["grape"], "l": ["lemon"]}',
    '{"apple": true, "grape": true, "lemon": true}',
    '{"apple": {"kind": "fruit"}, "grape": {"kind": "fruit"}, "lemon": {"kind": "fruit"}}',
    '{"2024-01-01": "apple", "2024-01-02": "grape", "2024-01-03": "lemon"}',
    '[{"theme": "fruit", "word": "apple"}, {"word": "grape"}, {"word": "lemon", "valid": false}]',
    '{"word": "apple", "valid": true}\n{"word": "grape"}\n{"word": "lemon"}',
    "import x from 'react'\nexport const words: string[] = [\n // 'mango',\n 'apple', 'grape',\n"
    " 'lemon', /* 'peach' */\n]\nconst themes = ['light', 'night']\nconsole.log('ready')",
    'class Words { final static String[] FRUIT = {"apple", "grape", "lemon"}; }',
    '"""About fruit."""\nFRUIT = frozenset(("apple", "grape", "lemon"))  # while short\n',
    "const list = [{word: 'apple', level: 'basic'}, {word: 'grape'}, {word: 'lemon'}]",
    "const words = 'apple grape lemon'.split(' ');",
    "const words = [`apple`, `grape`, `lemon`];",
    "3\napple/SM\ngrape\nlemon/12,7 po:noun",
    "3\n\tabout these words\napple/abcde\ngrape\t[fruit]\nlemon/x",
    "apple/SM\ngrape\nlemon/S",
    "Spring list March 2022\n30 March APPLE\n31 March GRAPE\n1 April LEMON",
    "March 30, 2022: APPLE\nMarch 31, 2022: GRAPE\nApril 1, 2022: LEMON",
    "Friday, March 4th, 2022 - APPLE\nSaturday, March 5th, 2022 - GRAPE\nApril 1 - LEMON",
    "Wordle #255 (1 Mar) APPLE\nWordle #254 (28 Feb) GRAPE\nWordle #253 (27 Feb) LEMON",
    "Wordle answers list\n30 March APPLE\n31 March GRAPE\n1 April LEMON",
    "30 marzo APPLE\n31 marzo GRAPE\n1 abril LEMON",
    "APPLE - 30 March\nGRAPE - 31 March\nLEMON - 1 April",
    "30.03.2022 apple\n31.03.2022 grape\n01.04.2022 lemon",
    "March 2022\napple\ngrape\npear\nApril 2022\nlemon",
    "Great little list\napple\ngrape\nice cream\nlemon",
    "fifth,fourth,third,second,first\ne,l,p,p,a\ne,p,a,r,g\nn,o,m,e,l",
    "5,4,3,2,1\ne,l,p,p,a\ne,p,a,r,g\nn,o,m,e,l",
    "e,d,c,b,a\ne,l,p,p,a\ne,p,a,r,g\nn,o,m,e,l",
    "used,pos_4,pos_3,pos_2,pos_1,pos_0\ny,e,l,p,p,a\nn,e,p,a,r,g\nn,n,o,m,e,l",
    "count\napple\ngrape\nlemon",
    "apple #1 fruit\ngrape (red)\nlemon",
    "March\n1 apple\n2 grape\n3 pear\nApril\n1 lemon",
    "1 Mar APPLE\n1 Apr GRAPE\n1 Jun LEMON",
    "Count\napple\ngrape\nlemon",
]
WEIGHTED = [
    "word,count,used\napple,10,true\ngrape,3000,false\nlemon,200,false",
    'rank,word,frequency\n3,apple,10\n1,grape,"3,000"\n2,lemon,200',
    "Wort;Weight\napple;0,001\ngrape;0,3\nlemon;0,02",
    "word;count\napple;10\ngrape;3\xa0000\nlemon;200\nTotal;3\xa0210",
    "apple 10\ngrape 3000\nlemon 200",
    "     10 apple\n   3000 grape\n    200 lemon",
    "word\tlog_prob\napple\t-9.2\ngrape\t-3.5\nlemon\t-6.2",
    '{"apple": 1e-5, "grape": 3e-3, "lemon": 2e-4}',
    '[["apple", 10], ["grape", 3000], ["lemon", 200]]',
    '[{"word": "apple", "freq": 1}, {"word": "grape", "freq": 300}, {"word": "lemon", "freq": 20}]',
    "COUNTS = {'apple': 10, 'grape': 3000, 'lemon': 200}",
    "count\napple,10\ngrape,3000\nlemon,200",
    ",count\napple,10\ngrape,3000\nlemon,200",
    "count\n10 apple\n3000 grape\n200 lemon",
    "word,count\napple,\ngrape,3000\nlemon,200",
    "word,count\napple,unknown\ngrape,3000\nlemon,200",
    "count,word\nn/a,apple\n3000,grape\n200,lemon",
    "apple,n/a\ngrape,3000\nlemon,200",
    "apple\ngrape 3000\nlemon 200",
    "word\tlog_prob\napple\tNaN\ngrape\t-3.5\nlemon\t-6.2",
    '{"apple": null, "grape": 3000, "lemon": 200}',
    "l1,l2,l3,l4,l5,count\na,p,p,l,e,10\ng,r,a,p,e,3000\nl,e,m,o,n,200",
]


def words_in(text):
    return read_listing(text).words(5)


@pytest.mark.parametrize("text", LISTS)
def test_headings_keys_keywords_and_flags_are_not_words(text):
    assert words_in(text) == FRUIT
    assert read_listing(text).weighted(5) is None


@pytest.mark.parametrize("text", WEIGHTED)
def test_frequencies_give_the_likelihoods(text):
    assert words_in(text) == FRUIT
    solver = Solver(read_listing(text).weighted(5), FRUIT)
    assert solver.suggest(Board()).candidates == ("grape", "lemon", "apple")


@pytest.mark.parametrize(
    "text",
    ["guess\nwords\nfalse\nconst", "guess,words,false\nconst,count,entry", "words,count,guess"],
)
def test_such_words_are_still_words_in_a_plain_list(text):
    assert words_in(text) == tuple(text.replace(",", " ").split())


def test_one_file_may_hold_both_answers_and_guesses():
    text = '{"solutions": ["apple"], "validGuesses": ["aahed", "zymic"]}'
    assert read_listing(text, answers_only=True).words(5) == ("apple",)
    assert words_in(text) == ("apple", "aahed", "zymic")


@given(
    st.lists(st.text(ascii_lowercase, min_size=5, max_size=5), min_size=1),
    st.sampled_from(["\n", "\r\n", "\r", ",", ", ", ";", "\t", "\n\n", " # about\n"]),
    st.sampled_from(["{}", '"{}"', "'{}'"]),
)
def test_every_way_of_saving_gives_the_same_list(listed, between, quoted):
    entries = [quoted.format(word.title()) for word in ["the", *listed, "longer", *listed]]
    assert words_in("\ufeff" + between.join(entries)) == tuple(dict.fromkeys(listed))


@given(
    st.text() | st.lists(st.sampled_from([*"[]{}(),:;'\"\n\t#-.=1e", "word", "apple"])).map("".join)
)
def test_any_text_is_read_or_refused(text):
    with suppress(BadInput):
        assert all(len(word) == 5 for word in words_in(text))


def test_parts_of_longer_entries_are_not_words():
    assert words_in("there's\nx-rays\ncafés\nfirst-rate\ncrane,1234") == ("crane",)


def test_a_list_is_for_five_letters_unless_it_has_none():
    assert [read_listing(text).length for text in ("pear plum apple", "pear plum cherry")] == [5, 4]
    with pytest.raises(BadInput, match="no five-letter words"):
        words_in("word,count,added\n")


@pytest.mark.parametrize("text", ["count,word", "count\n30\n20"])
def test_headings_with_no_words_below_are_no_list(text):
    with pytest.raises(BadInput, match="no five-letter words"):
        words_in(text)


def test_months_are_words_outside_a_column_of_dates():
    assert read_listing("march 12\napple 7\ngrape 9").weighted(5)["march"] == 12
    assert words_in("1 March APRIL\n2 March APPLE\n3 March GRAPE") == ("april", "apple", "grape")


def test_every_entry_is_taken_or_counted():
    listing = read_listing("words\napple\nApple\npear\nplum\nseñor\nx-ray\ngroße")
    assert listing.report(5, "answers") == (
        "took 1 word of 5 letters as answers; left out 1 heading line ('words'), "
        "1 repeat ('apple'), 2 of other lengths ('pear', ...), "
        "1 with accents, which --fold-accents would take ('señor'), "
        "2 with characters beyond a to z ('x-ray', ...)"
    )


def test_words_that_fold_alike_add_their_counts():
    listing = read_listing("sábia 3\nsøren 9\nsabia\u0301 4", fold_accents=True)
    assert listing.weighted(5) == {"sabia": 7, "soren": 9}
