"""What a run is asked to do."""

from dataclasses import dataclass
from typing import Any

from bot.engine.events import LARGEST_COUNT, Start
from bot.engine.tally import Tally
from bot.games.game import Game
from solver.errors import BadInput

SLOWEST_PACE_MS = 2000


@dataclass(frozen=True)
class Settings:
    """The flags of `play`, under their names there. Raises `BadInput`."""

    wins: int | None = None
    total: int | None = None
    have: int | None = None
    resume: bool = False
    dry_run: bool = False
    profile: str | None = None
    pace: int = 0
    practice: bool = False
    """A demo or a benchmark: it uses no profile, and is never resumed."""

    def __post_init__(self) -> None:
        for name, least, most in (
            ("wins", 1, LARGEST_COUNT),
            ("total", 1, LARGEST_COUNT),
            ("have", 0, LARGEST_COUNT),
            ("pace", 0, SLOWEST_PACE_MS),
        ):
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise BadInput(f"--{name} must be from {least} to {most:,}")
        if self.wins is not None and (self.total is not None or self.have is not None):
            raise BadInput(
                "--wins counts this run's wins, and --total and --have the game's own; "
                "give one or the other"
            )

    def start(self, game: Game[Any], earlier: Tally) -> Start:
        """The event that opens the run. With a total, the goal holds until the counter is read."""
        total = self.total or (None if self.wins else earlier.total)
        if total is None and self.have is not None:
            total = game.usual_goal
        if total is None:
            goal = self.wins or earlier.goal or game.usual_goal
        elif game.has_counter:
            count = earlier.win_count if self.have is None else self.have
            goal = earlier.wins + max(total - (count or 0), 0)
        else:
            raise BadInput(f"--total and --have do not apply to {game.name}; use --wins")
        return Start(
            game=game.name,
            goal=goal,
            profile=self.profile,
            practice=self.practice,
            no_cheat=game.options.no_cheat,
            total=total,
            have=self.have,
        )
