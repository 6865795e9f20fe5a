"""Pictures of the practice games, each with a known board."""

from functools import cache

from bot.files import images
from bot.games import registry
from bot.practice.game import Setup, picture, report_nothing
from tests.loop.stage import NEARLY_WON

DEALS = {**NEARLY_WON, "molek": "6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"}


@cache
def screenshot(game, board=None):
    table = registry.load(game).practice(Setup(1, board or DEALS[game]), report_nothing)
    image = picture(table, 10.0, 1.0)
    image.flags.writeable = False
    return image


def saved(game, path, board=None):
    images.save(screenshot(game, board), path)
    return path
