"""What happens in a run, and the running totals that follow from it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from templates.matching import Pixels

Event = dict[str, Any]
"""One line of the journal and of `play --json`. Its `event` key names the kind."""
Listener = Callable[[Event, Pixels | None], None]
"""Takes each event, and the frame that shows it where one is worth keeping."""


@dataclass
class Tally:
    """Serves the loop, the live display, `--resume` and the report alike."""

    goal: int = 0
    wins: int = 0
    losses: int = 0
    abandoned: int = 0
    incidents: int = 0
    winning_moves: int = 0
    seconds: float = 0.0
    spent: Counter[str] = field(default_factory=Counter)
    """Milliseconds of finished games, by what they went on."""
    in_game: bool = False
    """Whether a game has been seen to start and not yet to end."""

    @classmethod
    def of(cls, events: Iterable[Event]) -> "Tally":
        tally = cls()
        for event in events:
            tally.add(event)
        return tally

    def add(self, event: Event) -> None:
        match kind := event["event"]:
            case "start":
                self.goal = event.get("goal", 0)
            case "game":
                self.in_game = True
            case "incident":
                self.incidents += 1
            case "win" | "loss" | "abandoned":
                self.in_game = False
                self.wins += kind == "win"
                self.losses += kind == "loss"
                self.abandoned += kind == "abandoned"
                self.winning_moves += event.get("moves", 0) if kind == "win" else 0
                self.seconds += event.get("seconds", 0.0)
                self.spent.update(event.get("spent_ms", {}))

    @property
    def seconds_a_win(self) -> float | None:
        return self.seconds / self.wins if self.wins else None

    @property
    def seconds_left(self) -> float | None:
        pace = self.seconds_a_win
        return None if pace is None else pace * max(self.goal - self.wins, 0)
