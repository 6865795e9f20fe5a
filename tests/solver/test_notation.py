"""What holds alike for the notation of every card game."""

import json
import random
import re
import time
from itertools import zip_longest

import pytest

from solver import exapunks, molek, shenzhen, wordle
from solver.errors import BadInput
from solver.tables import LONGEST, LeftOut

BOARDS = {
    molek: "# TKDV098 - 76K! 9T0TVKDV09876 8D67!",
    shenzhen: "r9,g8,rD g9,b8,bD b9,r8,rD rD,bD rD,bD bD - - / - - # / r7 g7 b7",
    exapunks: "# # r10,b9,r8,S b10,r9,b8,H S,S,r7,b6 H,H,H,b7,r6 r10,b9,r8,b7,r6 "
    "b10,r9,b8,r7,b6 - / S",
}
SLOTS = {molek: [], shenzhen: ["cells", "foundations"], exapunks: ["cell"]}
every_game = pytest.mark.parametrize("game", BOARDS, ids=lambda game: game.__name__)


def by_column(label, between=" "):
    return lambda columns: "\n".join(
        label.format(at) + between.join(column) for at, column in enumerate(columns, 1)
    )


def by_row(gap, join):
    return lambda columns: "\n".join(map(join, zip_longest(*columns, fillvalue=gap)))


def as_lists(indent):
    return lambda columns: json.dumps([[c for c in a if c != "-"] for a in columns], indent=indent)


LAYOUTS = {
    "one line": lambda columns: " ".join(map(",".join, columns)),
    "a column a line": by_column(""),
    "labelled": by_column("Column {}: ", ", "),
    "hash labels": by_column("#{} ", ","),
    "numbered in a table": by_column("{};", ";"),
    "rows with dashes": by_row("-", " ".join),
    "rows with dots": by_row(".", " ".join),
    "rows with underscores": by_row("_", ",".join),
    "rows with blanks": by_row("", lambda row: "".join(card.ljust(4) for card in row)),
    "rows with empty fields": by_row("", "\t".join),
    "lists": as_lists(None),
    "lists with a card a line": as_lists(2),
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


def typed(game, layout):
    table, *slots = BOARDS[game].split(" / ")
    card = r".!?" if game is molek else r"[^,]+"
    labelled = [f"{name}: {cards}" for name, cards in zip(SLOTS[game], slots, strict=True)]
    return "\n".join([LAYOUTS[layout]([re.findall(card, c) for c in table.split()]), *labelled])


def answers(game, text, left_out=None):
    """For each entry of a file its board, or else the line at fault and the refusal."""
    found = []
    for line, entry in game.split(text, left_out):
        try:
            found.append(str(game.parse(entry)))
        except BadInput as error:
            found.append((line + error.line_offset, str(error)))
    return found


@every_game
@every_layout
def test_every_layout_is_read_in_every_game(game, layout):
    text = typed(game, layout)
    assert str(game.parse(text)) == BOARDS[game]
    assert answers(game, f"# mine\n{text}\n\n{text}") == [BOARDS[game]] * 2


@every_game
@every_layout
def test_a_mistyped_card_gets_one_refusal_that_names_its_line(game, layout):
    before, _, after = typed(game, layout).rpartition("9" if game is molek else "r9")
    ((line, refusal),) = answers(game, f"# mine\n\n{before}zz{after}")
    assert line == 3 + before.count("\n")
    assert refusal.startswith("'zz' is not a card")


@every_game
@every_layout
def test_an_unknown_spelling_gets_one_refusal(game, layout):
    text = re.sub(r"\b([rgb]\w+|[CDHSVKT0])\b", r"unknown\1", typed(game, layout))
    # Before words that are not cards, a # would open a comment.
    ((line, refusal),) = answers(game, re.sub(r"\A(#[ ,\t])+", "- ", text))
    word = re.match(r"'(unknown\w+!?)' is not a card", refusal)[1]
    assert word in text.split("\n")[line - 1]


@every_game
def test_blank_lines_comments_and_a_title_do_not_part_a_position(game):
    text = "My best game\n" + typed(game, "labelled").replace("\n", "\n\n// next\n")
    assert answers(game, text, left_out := LeftOut()) == [BOARDS[game]]
    assert "1 line with no position ('My best game')" in str(left_out)
    ((line, refusal),) = answers(game, text.replace("Column 3: ", "Column 3: zz "))
    assert (line, refusal[:4]) == (8, "'zz'")


def test_a_faulty_cell_is_not_parted_from_a_sound_deal():
    columns = str(shenzhen.deal(random.Random(0))).partition(" /")[0]
    for text in (columns, columns.replace(" ", "\n")):
        ((line, refusal),) = answers(shenzhen, f"{text}\ncells: - -")
        assert (line, refusal[:26]) == (text.count("\n") + 2, "two cells instead of three")


def test_a_card_below_a_gap_is_named_by_its_line():
    rows = typed(shenzhen, "rows with dots").replace("rD bD rD . .", "rD bD . . . . rD .\n")
    ((line, refusal),) = answers(shenzhen, re.sub(r"\n \..*", "", rows))
    assert (line, "below a gap" in refusal) == (3, True)


def test_eight_lines_that_could_be_rows_or_columns_are_refused():
    deck = [card for column in shenzhen.deal(random.Random(0)).columns for card in column]
    lines = [[deck.pop() for _ in range(length)] for length in (8, 8, 7, 5, 4, 3, 3, 2)]
    with pytest.raises(BadInput, match="down the columns or along the rows"):
        shenzhen.parse(by_column("")(lines))
    assert shenzhen.parse(by_column("Column {}: ")(lines)).columns == tuple(map(tuple, lines))


@every_game
@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_object_gets_one_refusal(game, indent):
    text = json.dumps({"piles": [[{"rank": 9}] * 40] * 9, "spare": None}, indent=indent)
    ((line, refusal),) = answers(game, text)
    assert (line, refusal[:16]) == (1, "JSON is not read")


def test_a_record_with_a_position_as_one_field_is_a_row_of_a_table():
    line = json.dumps({"file": "a.png", "board": BOARDS[molek], "win_count": None})
    assert answers(molek, f"{line}\n{line}") == [BOARDS[molek]] * 2


@pytest.mark.parametrize(
    "board",
    [
        BOARDS[exapunks].replace(" / S", " / SS"),
        BOARDS[exapunks].replace("S,S", "SS"),
        BOARDS[exapunks].replace("S", "SB").replace("H", "rh"),
    ],
)
def test_the_deck_says_how_many_cards_a_doubled_face_is(board):
    assert answers(exapunks, board) == [BOARDS[exapunks]]


@pytest.mark.parametrize("name", ["doubled-faces", "faces-with-colour", "hash-labels"])
def test_other_peoples_exapunks_deals(shared, name):
    text = (shared / "inputs" / f"exapunks-{name}.txt").read_text()
    numbered = (shared / "inputs" / "exapunks-hash-labels.txt").read_text()
    assert answers(exapunks, text) == [" ".join(numbered.split()[1::2]) + " / -"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("shenzhen-free-and-counts.txt", "'XB' is not a card.*like 'cells: - r5 #'"),
        ("shenzhen-position.json", "JSON is not read"),
    ],
)
def test_other_peoples_shenzhen_forms_get_one_refusal(shared, name, cause):
    ((line, refusal),) = answers(shenzhen, (shared / "inputs" / name).read_text())
    assert line == 1
    assert re.match(cause, refusal)


@pytest.mark.parametrize("game", [*BOARDS, wordle], ids=lambda game: game.__name__)
def test_a_huge_line_is_refused_at_once_and_the_rest_go_on(game):
    board, huge = BOARDS.get(game, "crane=BYBBG"), "r9 6, a " * 1_000_000
    started = time.process_time()
    with pytest.raises(BadInput, match=f"limit of {LONGEST:,}"):
        game.parse(huge)
    (line, refusal), after = answers(game, f"\n{huge}\n{board}")
    assert (line, f"limit of {LONGEST:,}" in refusal, after) == (2, True, board)
    assert time.process_time() - started < 3


@every_game
def test_a_long_stretch_of_junk_is_one_refusal(game):
    text = "\n".join([BOARDS[game], *["no such cards"] * 500, BOARDS[game]])
    before, (line, _), after = answers(game, text, left_out := LeftOut())
    assert (before, line, after) == (BOARDS[game], 2, BOARDS[game])
    assert "436 lines with no position" in str(left_out)


@pytest.mark.parametrize("game", [*BOARDS, wordle], ids=lambda game: game.__name__)
def test_a_spreadsheets_error_does_not_comment_out_its_row(game):
    board = BOARDS.get(game, "crane=BYBBG")
    assert answers(game, f'id,board\n#N/A,"{board}"\n#DIV/0!,"{board}"') == [board] * 2


@every_game
def test_a_hash_and_a_number_may_label_a_position_or_open_a_comment(game):
    text = f"#1 a\n#2 b\n#3 c\n{BOARDS[game]}\n#12 moves: 6 7 8\n#2 {BOARDS[game]}"
    assert answers(game, text) == [BOARDS[game]] * 2


def test_a_position_does_not_take_the_next_ones_empty_column_for_its_cell():
    *columns, empty = BOARDS[exapunks].removesuffix(" / S").split()
    text = "\n".join([empty, *columns, "/ S"])
    assert answers(exapunks, f"{text}\n{text}") == [" ".join(text.split())] * 2


def test_a_field_of_two_cards_is_not_taken_for_two_columns():
    text = "Monday - _; b9; gD; b8 gD; _; _; gD; gD / # - # / b7 r9 g9"
    assert answers(shenzhen, text) == ["- b9 gD b8,gD - - gD gD / # - # / b7 r9 g9"]
