import random
from statistics import mean

import pytest
from hypothesis import given, settings

from solver import exapunks
from solver.errors import IllegalMove, ImpossiblePosition, NotationError
from solver.exapunks import Move, parse, solve, strategy
from solver.search import Status
from tests.loop.stage import HOPELESS, NEARLY_WON
from tests.solver.card_games import positions, replay

DEAL = exapunks.deal(random.Random(1))
COLUMNS, ROWS = DEAL.piles[:9], [*zip(*DEAL.piles[:9], strict=True)]
MIDGAME = parse(NEARLY_WON["exapunks"])
NEEDS_A_SPLIT = (
    "C,b7,D,H,H,H D,C,b10,r9 S,r6,r6,b10 b7,b9 b8,C,C "
    "b8,H,r8,D,D b9,r8,r7 r10,r10,b6,r7,b6 r9,S,S,S / -"
)


def typed(piles, between_cards, between_piles, spell=str):
    return between_piles.join(between_cards.join(map(spell, pile)) for pile in piles)


def as_printed(card):
    return f"K{card}" if card in "CDHS" else card[1:] + {"r": "H", "b": "S"}[card[0]]


@pytest.mark.parametrize(
    "text",
    [
        typed(COLUMNS, ",", " ").upper(),
        typed(COLUMNS, ", ", " "),
        typed(COLUMNS, "", " ").replace("10", "T"),
        typed(COLUMNS, " ", " / "),
        typed(COLUMNS, "\t", " "),
        typed(COLUMNS, " ", "\n") + "\ncell: -",
        typed(COLUMNS, ",", " ", as_printed),
        typed(COLUMNS, ",", " ", as_printed).translate(str.maketrans("CDHS", "♣♦♥♠")),
        typed(COLUMNS, " ", "; ", lambda card: card[-1] + card[0].upper()),
        typed(ROWS, " ", "\n"),
        "1 2 3 4 5 6 7 8 9\n" + typed(ROWS, "\t", "\n"),
        "\n".join(f"Column {n}: {' '.join(pile)}" for n, pile in enumerate(COLUMNS, 1)),
        str([list(pile) for pile in COLUMNS]),
    ],
)
def test_the_common_ways_to_type_a_deal(text):
    assert parse(text) == DEAL
    assert [parse(entry) for _, entry in exapunks.split(f"# mine\n{text}\n\n{text}")] == [DEAL] * 2


@pytest.mark.parametrize("cell", ["/ S", "cell: S", "Free cell: A♠"])
def test_rows_with_gaps_and_a_cell(cell):
    rows = zip(*((*pile, *"-----")[:5] for pile in MIDGAME.piles[:9]), strict=True)
    text = typed(rows, " ", "\n") + f"\n{cell}"
    assert [parse(entry) for _, entry in exapunks.split(text)] == [MIDGAME]


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("", NotationError, "no cards"),
        (str(DEAL).replace("r8", "r5"), NotationError, "'r5' is not a card"),
        (typed(COLUMNS, " ", " "), NotationError, f"{DEAL} if they run down"),
        (typed(COLUMNS, " ", " ")[:-2], NotationError, "35 columns"),
        (typed(ROWS[:3], " ", "\n") + "\nC", ImpossiblePosition, "five Cs, three Ds"),
        (typed(COLUMNS, " ", "\n").replace("\n", " ", 2), NotationError, "seven lines"),
        (typed([ROWS[0], "-" * 9, *ROWS[1:]], " ", "\n"), NotationError, "below a gap"),
        (str(DEAL).replace("r8", "b8", 1), ImpossiblePosition, "one r8, three b8s"),
        (str(MIDGAME).replace("-", "#"), ImpossiblePosition, "wrong deck"),
        (str(MIDGAME).replace("#", "#,S", 1), ImpossiblePosition, "stands alone"),
        (f"{MIDGAME},S", ImpossiblePosition, "the cell holds one"),
    ],
)
def test_a_slip_is_named(text, error, words):
    with pytest.raises(error, match=words):
        parse(text)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Move(0, 8), "no cards free"),
        (Move(2, 0), "does not go on column 1"),
        (Move(2, 3), "S does not go"),
        (Move(2, 8, 2), "one card free"),
        (Move(2, 9), "the cell holds one"),
    ],
)
def test_an_illegal_move_is_named(move, words):
    with pytest.raises(IllegalMove, match=words):
        MIDGAME.play(move)


def test_a_suit_locks_only_when_it_is_alone_in_a_column():
    start = parse(
        "# # # r10,b9,r8,b7,r6 b10,r9,b8,r7,b6 r10,b9,r8,b7,r6 b10,r9,b8,r7 b6,S,S,S - / S"
    )
    gathered = start.play(Move(9, 7))
    assert gathered.piles[7] == ("b6", *"SSSS")
    assert gathered.play(Move(7, 8, 4)).piles[7:9] == (("b6",), ("#",))
    assert Move(9, 7).as_json() == {"from": "cell1", "to": 8, "cards": 1}


@settings(max_examples=60, deadline=None)
@given(positions(exapunks))
def test_the_search_sees_just_the_moves_of_the_rules(position):
    assert parse(str(position)) == position
    state = strategy.encode(position)
    for splits in (True, False):
        moves = [move for move in position.moves() if splits or not position.splits_run(move)]
        due = {strategy.encode(after): after.is_won for after in map(position.play, moves)}
        assert {s: not cost for cost, s in strategy.successors(state, splits=splits)} == due


def test_a_run_is_split_if_nothing_else_wins():
    start = parse(NEEDS_A_SPLIT)
    moves = solve(start).moves
    assert replay(start, moves).is_won
    assert any(replay(start, moves[:n]).splits_run(move) for n, move in enumerate(moves))


def test_giving_up_differs_from_proof():
    assert solve(parse(HOPELESS["exapunks"])).status is Status.UNSOLVABLE
    assert solve(DEAL, budget=20).status is Status.GAVE_UP


def test_wins_reference_deals_in_few_moves_and_with_whole_runs(shared):
    lengths = []
    for position in map(parse, (shared / "exapunks/deals.txt").read_text().splitlines()[:15]):
        lengths.append(len(moves := solve(position).moves))
        for move in moves:
            assert not position.splits_run(move)
            position = position.play(move)
        assert position.is_won
    assert mean(lengths) < 32
