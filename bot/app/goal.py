"""What the user asks of a run, and the settings that follow once the game is known."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.app.preferences import Preferences
from bot.games import registry
from bot.games.game import Game
from bot.jobs.run import Settings
from solver.errors import BadInput

DEMO_WINS = 2


class Aim(StrEnum):
    ACHIEVEMENT = "achievement"
    NO_CHEAT = "no-cheat"
    WINS = "wins"
    RESUME = "resume"
    DEMO = "demo"


@dataclass(frozen=True)
class Goal:
    aim: Aim = Aim.ACHIEVEMENT
    wins: int = 1
    """For `Aim.WINS`."""
    no_cheat: bool = False
    game: str = ""
    """The one that the user saw named. With none, it is any card game that suits the aim."""

    def games(self, chosen: Preferences, likely: str | None) -> list[str]:
        """Those to look for. A Wordle that merely comes into view may be the day's only puzzle."""
        if self.game or chosen.game:
            return [self.game or chosen.game]
        cards = [game for game in map(registry.load, chosen.games(likely)) if game.has_cards]
        return [game.name for game in cards if not self.no_cheat or game.takes("no_cheat")]

    def settings(self, game: Game[Any], win_count: int | None, chosen: Preferences) -> Settings:
        common: dict[str, Any] = {"profile": chosen.profile or None, "pace": chosen.pace}
        match self.aim:
            case Aim.DEMO:
                return Settings(DEMO_WINS, practice=True)
            case Aim.RESUME:
                return Settings(resume=True, **common)
            case Aim.WINS:
                return Settings(self.wins, **common)
            case Aim.NO_CHEAT if not game.options.no_cheat:
                raise BadInput(f"{game.title} has no cheating; choose another goal")
            case Aim.NO_CHEAT:
                return Settings(1, **common)
        if game.has_counter:  # `have` holds only until the run reads the counter for itself
            return Settings(total=game.usual_goal, have=win_count or 0, **common)
        return Settings(**common)
