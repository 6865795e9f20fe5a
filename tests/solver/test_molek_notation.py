import re
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import molek
from solver.errors import BadInput
from solver.tables import LeftOut
from tests.solver.card_games import positions

POSITIONS = positions(molek)
DEAL = "6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"
MID_GAME = "# TKDV098 - 76K! 9T0TVKDV09876 8D67!"
RAGGED = "7T0T88 76V6VV 96996KD 8T0TDK 779D0 8VK0DK"
RAGGED_ROWS = """\
7 7 9 8 7 8
T 6 6 T 7 V
0 V 9 0 9 K
T 6 9 T D 0
8 V 6 D 0 D
8 V K K   K
    D"""


def cells(board):
    return [re.findall(".!?", column) for column in str(board).split()]


def as_columns(board, between_cards, between_columns):
    return between_columns.join(between_cards.join(column) for column in cells(board))


def as_rows(board, between=" ", ten="0", pad=lambda cell: cell):
    rows = zip_longest(*cells(board), fillvalue=" ")
    return "\n".join(between.join(pad(c.replace("0", ten)) for c in row).rstrip() for row in rows)


def boards_in(text):
    """Each entry's line, and its board or None."""
    found = []
    for line, entry in molek.split(text):
        found.append((line, None))
        with suppress(BadInput):
            found[-1] = line, str(molek.parse(entry))
    return found


@given(POSITIONS)
def test_notation_and_drawing_round_trip(position):
    assert molek.parse(str(position)) == position
    assert molek.parse(position.draw()) == position


@pytest.mark.parametrize("board", [DEAL, MID_GAME, RAGGED])
@pytest.mark.parametrize(
    "spell",
    [
        str.lower,
        lambda board: board.replace("0", "10"),
        lambda board: board.translate(str.maketrans("TDV", "AQJ")),
        lambda board: board.translate(str.maketrans("TDV0", "AQJT")),
        lambda board: f"  '{board}'\r\n",
        lambda board: f"\u201c{board}\u201d".replace("-", "\u2013").replace(" ", "\u00a0"),
        lambda board: str(board.split()),
        lambda board: as_columns(board, "", ","),
        lambda board: as_columns(board, "", "\r\n"),
        lambda board: as_columns(board, ",", " "),
        lambda board: as_columns(board, ", ", " "),
        lambda board: as_columns(board, " ", ", "),
        lambda board: as_columns(board, " ", " / "),
    ],
)
def test_columns_as_people_type_them(board, spell):
    assert str(molek.parse(spell(board))) == board


@pytest.mark.parametrize("board", [MID_GAME, RAGGED])
@pytest.mark.parametrize("between", [" ", ",", ", "])
def test_spaced_lines_that_cannot_be_rows_are_columns(board, between):
    assert str(molek.parse(as_columns(board, between, "\n"))) == board


@pytest.mark.parametrize(
    "text",
    [
        RAGGED_ROWS,
        RAGGED_ROWS.replace("0", "10"),
        RAGGED_ROWS.replace("T 6 6", " T 6  6"),
        RAGGED_ROWS.replace("K   K\n    D", "K - K\n. . D"),
        f'"{RAGGED_ROWS}"',
        f"1 2 3 4 5 6\n{RAGGED_ROWS}",
        "\n" + re.sub("(?m)^", "   ", RAGGED_ROWS) + "  \n\n",
        as_rows(RAGGED, ""),
    ],
)
def test_ragged_rows(text):
    assert str(molek.parse(text)) == RAGGED


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"ten": "10"},
        {"between": "\t", "ten": "10", "pad": str.strip},
        {"ten": "10", "pad": lambda cell: cell.ljust(3)},
        {"ten": "10", "pad": lambda cell: cell.rjust(3)},
        {"ten": "10", "pad": lambda cell: cell.center(4)},
    ],
)
@given(POSITIONS)
def test_rows_as_on_screen(style, position):
    assert molek.parse(as_rows(position, **style)) == position


@given(POSITIONS, st.sampled_from(["0", "10"]))
def test_rows_with_a_gap_for_an_empty_column_are_read_rightly_or_refused(position, ten):
    with suppress(BadInput):
        assert molek.parse(as_rows(position, ten=ten).replace("-", " ")) == position


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no cards"),
        (DEAL.replace("K", "X", 1), "'X' is not a card"),
        (DEAL.replace("K", "6", 1), "five 6s, three Ks"),
        (DEAL.replace("0", "", 1), "three 10s"),
        (DEAL.replace(" ", "", 1), "five columns"),
        (MID_GAME.replace("- ", "").replace(" ", "\n"), "five lines"),
        (RAGGED_ROWS[:-1], "three Ds"),
        (RAGGED_ROWS.replace("\n    D", "\n        D"), "do not line up"),
        (RAGGED_ROWS.replace("\n    D", "\n   D"), "do not line up"),
        (RAGGED_ROWS.replace("\n    D", "\n\tD"), "do not line up"),
        (as_columns(DEAL, " ", " "), f"{DEAL} if they run down"),
        (as_rows(DEAL, ","), f"{DEAL} if they run along"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        molek.parse(text)


@given(POSITIONS, st.integers(0, 200), st.text('67890VDKT1!#-.,;/" \t\n\r\0x', max_size=4))
def test_damaged_text_is_read_or_refused(position, at, damage):
    for text in (str(position), position.draw()):
        damaged = text[: at % len(text)] + damage + text[at % len(text) + 1 :]
        with suppress(BadInput):
            molek.parse(damaged)
        boards_in(damaged)


@pytest.mark.parametrize(
    "comment",
    [
        "# my deals",
        "#",
        "#####",
        "# -----",
        "# 7",
        "# deal 1 of 9",
        f"# {DEAL}",
        f"#{DEAL}",
        "// 6",
        "; to do",
        "# a, b, c",
        "## Deals",
    ],
)
def test_comment_lines_are_skipped(comment):
    assert boards_in(f"{comment}\n{MID_GAME}\n\n{comment}\n{DEAL}") == [(2, MID_GAME), (5, DEAL)]


@pytest.mark.parametrize("remark", [" # a hard one", "  # 7", " // 9, 10", "; bad", "\t32\tno"])
def test_trailing_remarks_are_dropped(remark):
    assert boards_in(f"{MID_GAME}{remark}\n{DEAL}{remark}") == [(1, MID_GAME), (2, DEAL)]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("board\tfewest_moves", "{}\t32"),
        ("id,deal,note", '7,"{}","hard, but fun"'),
        ("name;cards", "first;{}"),
        ('"Board"', '"{}"'),
    ],
)
def test_tables(header, row):
    text = "\n".join([header, *map(row.format, [MID_GAME, DEAL[1:], DEAL])])
    assert boards_in(text) == [(2, MID_GAME), (3, None), (4, DEAL)]
    assert list(molek.split(text))[1][1].strip('"') == DEAL[1:]


@given(
    st.lists(st.tuples(POSITIONS, st.integers(0, 2)), max_size=4), st.sampled_from(["\n", "\n\n"])
)
def test_positions_in_any_mix_of_layouts(entries, between):
    layouts = (str, as_rows, lambda position: as_columns(position, "", "\n"))
    text = between.join(layouts[layout](position) for position, layout in entries)
    assert [board for _, board in boards_in(text)] == [str(position) for position, _ in entries]


def test_a_bad_entry_spoils_no_other():
    lines = [
        "not a board",
        "nor this",
        MID_GAME.replace("K", "X", 1),
        RAGGED_ROWS[2:],
        RAGGED_ROWS,
        DEAL,
    ]
    assert boards_in("\n".join(lines)) == [
        (1, None),
        (2, None),
        (3, None),
        (4, None),
        (11, RAGGED),
        (18, DEAL),
    ]


def test_the_shared_deals(shared):
    text = (shared / "molek" / "deals.tsv").read_text()
    assert [board for _, board in boards_in(text)] == re.findall(r"\n([^\t]+)\t", text)


@pytest.mark.parametrize("above", ["sep=,", "My deals,,\nSaved on 2024-01-02,,\n,,", "```csv"])
def test_titles_above_a_header_are_passed_over(above):
    board = "# # TKDV06 TKDV9 8097 876"
    text = f"{above}\nid,board,moves\n1,{board},5\n```"
    assert [*molek.split(text)] == [(above.count("\n") + 3, board)]


def test_under_a_header_the_fault_is_sought_in_the_column_of_deals():
    found = molek.split("id,deal\n1,lost it\n2,", left_out := LeftOut())
    assert [*found] == [(2, "lost it")]
    assert "1 line with no position ('2,')" in str(left_out)


def in_numbers(text):
    return re.sub("[0VDKT]", lambda card: str(6 + molek.RANKS.index(card[0])), text)


def labelled(text, label):
    return "\n".join(label.format(at) + line for at, line in enumerate(text.split("\n"), 1))


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (in_numbers(as_columns(DEAL, ",", "\n")), DEAL),
        (in_numbers(as_columns(DEAL, "\t", "\n")), DEAL),
        (in_numbers(as_columns(DEAL, ",", " ")), DEAL),
        (in_numbers(as_columns(MID_GAME, " ", "\n")), MID_GAME),
        (in_numbers(RAGGED_ROWS.replace("\n    D", "\n- - D")), RAGGED),
        (labelled(as_columns(DEAL, " ", "\n"), "Column {}: "), DEAL),
        (labelled(as_columns(MID_GAME, "", "\n"), "{}) ").replace("-", ""), MID_GAME),
        (labelled(as_rows(DEAL, ""), "row {}: "), DEAL),
        (labelled(RAGGED_ROWS, "{}. "), RAGGED),
        (f"Deal 7:\n{RAGGED_ROWS}", RAGGED),
        (f"Deal 7:\n{DEAL}", DEAL),
    ],
)
def test_numbers_for_ranks_and_labels_on_lines(text, board):
    assert str(molek.parse(text)) == board
    assert [found for _, found in boards_in(f"{text}\n{text}")] == [board] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (in_numbers(as_columns(DEAL, " ", "\n")), "down the columns or along the rows"),
        (labelled(as_columns(DEAL, " ", "\n"), "{}: "), "down the columns or along the rows"),
        (labelled(as_columns(DEAL, "", "\n"), "{}: ").replace("1:", "7:"), "numbered in order"),
        (DEAL.replace("K", "15"), "'15' is not a card"),
    ],
)
def test_numbers_and_labels_that_leave_doubt_are_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        molek.parse(text)


@pytest.mark.parametrize(
    "label", ["7. ", "7 ", "Deal #12: ", "Monday - ", "March 3, 2024 10:30: ", "2024-03-06 "]
)
def test_a_label_before_a_position_is_left_out_and_counted(label):
    found = molek.split(f"# mine\n{label}{DEAL}\n{label}{MID_GAME}", left_out := LeftOut())
    assert [str(molek.parse(entry)) for _, entry in found] == [DEAL, MID_GAME]
    assert "1 comment ('# mine'), 2 labels" in str(left_out)
