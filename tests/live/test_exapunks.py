"""The EXAPUNKS stand-in, with real capture and input."""

from tests.live.test_molek import assert_wins
from tests.loop.stage import NEARLY_WON


def test_wins_to_a_total_past_the_banner(desk, shared):
    flags = "--board", NEARLY_WON["exapunks"], "--deal", 0.5, "--win-count", 98
    table = desk.open().table(*flags, game="exapunks")
    assert_wins(desk.charlatan("play", "exapunks", "--total", 100), table, 2)
    assert table.all("win")[-1]["wins"] == 100
