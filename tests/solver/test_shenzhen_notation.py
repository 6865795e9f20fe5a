import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import shenzhen
from solver.errors import BadInput
from tests.solver.card_games import positions

POSITIONS = positions(shenzhen)
DEAL = shenzhen.deal(random.Random(0))
COLUMNS = str(DEAL).partition(" /")[0]


def as_lines(position):
    columns, cells, foundations = str(position).split(" / ")
    return "\n".join([*columns.split(), "/", cells, f"/ {foundations}"])


@given(POSITIONS)
def test_notation_round_trips(position):
    assert shenzhen.parse(str(position)) == position
    assert shenzhen.parse(as_lines(position)) == position


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        COLUMNS.upper(),
        COLUMNS.lower().replace("bd", "wd"),
        COLUMNS.replace(",", ", "),
        COLUMNS.replace(",", " , "),
        COLUMNS.replace(",", ""),
        COLUMNS.replace(" ", ", "),
        COLUMNS.replace(" ", "\r\n"),
        COLUMNS.replace(" ", "\n").replace(",", " "),
        COLUMNS.replace(" ", " | ").replace(",", " "),
        f' "{COLUMNS}/---/---" ',
        "\n".join(map(" ".join, zip(*DEAL.columns, strict=True))),
    ],
)
def test_a_deal_as_people_type_it(text):
    assert shenzhen.parse(text) == DEAL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no cards"),
        (COLUMNS.replace("r5", "x5"), "'x5' is not a card"),
        (COLUMNS.replace("r5", "r10"), "'r10' is not a card"),
        (COLUMNS.replace("r5", "r6"), "no r5s, two r6s"),
        (COLUMNS.replace(" ", ",", 1), "seven columns"),
        (f"{COLUMNS} / - - -", "two parts"),
        (f"{COLUMNS} / - - / - - -", "two cells"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        shenzhen.parse(text)


@given(POSITIONS, st.integers(0, 200), st.text('rgbD19FL#-,;/" \t\n\r\0x', max_size=4))
def test_damaged_text_is_read_or_refused(position, at, damage):
    text = str(position)
    damaged = text[: at % len(text)] + damage + text[at % len(text) + 1 :]
    with suppress(BadInput):
        shenzhen.parse(damaged)
    list(shenzhen.split(damaged))


@given(
    st.lists(st.tuples(POSITIONS, st.integers(0, 3)), max_size=4),
    st.sampled_from(["\n", "\n\n", "\n# next one\n"]),
)
def test_positions_in_any_mix_of_layouts(entries, between):
    layouts = (str, as_lines, "{}  # hard".format, '7,"{}",yes'.format)
    text = between.join(layouts[layout](position) for position, layout in entries)
    assert [shenzhen.parse(entry) for _, entry in shenzhen.split(text)] == [p for p, _ in entries]


def test_a_bad_entry_spoils_no_other():
    text = f"# {COLUMNS}\n{COLUMNS[3:]}\n{as_lines(DEAL)}\n{COLUMNS}"
    assert list(shenzhen.split(text)) == [(2, COLUMNS[3:]), (3, as_lines(DEAL)), (14, COLUMNS)]


@pytest.mark.parametrize(
    ("label", "is_top_first"), [("{}: ", True), ("Column {}:\t", False), ("{}. ", False)]
)
@given(POSITIONS)
def test_labelled_lines(label, is_top_first, position):
    columns, cells, foundations = str(position).split(" / ")
    lines = [label.format(at) + each.strip("-") for at, each in enumerate(columns.split(), 1)]
    top = [f"Foundations: {foundations}", f"Free cells: {cells}"]
    text = "\n".join(top + lines if is_top_first else lines + top)
    found = shenzhen.split(f"{text}\n{text}")
    assert [shenzhen.parse(entry) for _, entry in found] == [position] * 2
