"""EXAPUNKS solitaire on the outside stand-in, and the move that it is only assumed to allow."""

import pytest

from bot.practice.exapunks import rules
from tests.loop.stage import NEARLY_WON, Stage
from tests.loop.stand_ins import stand_in
from tests.solver.test_exapunks import NEEDS_A_SPLIT


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("flags", [{"busy": True, "scale": 0.75}, {"lose": 0.05, "scale": 1.33}])
def test_plays_to_a_total_by_the_tables_own_count(flags):
    stage = stand_in("exapunks", board=NEARLY_WON["exapunks"], win_count=98, deal=0.3, **flags)
    result = stage.play(total=100)
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, 2, 100)
    assert not {"locked", "not a run", "does not go there"} & set(stage.told)


def test_deals_again_if_the_game_will_not_split_a_run():
    stage = Stage("exapunks", board=NEEDS_A_SPLIT)
    piles, can_lift = stage.game._piles, stage.game._can_lift

    def only_whole_runs(place, count):
        pile = piles()[place]
        is_whole = count == len(pile) or not rules.is_run(pile[-count - 1 :])
        return is_whole and can_lift(place, count)

    stage.game._can_lift = only_whole_runs
    result = stage.play()
    assert (result.end["status"], result.tally.abandoned, stage.game.wins) == (0, 1, 1)
