"""What a player can do: drag cards, or press a dragon button."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Place:
    """A column, a cell, a foundation slot or the flower's slot, counted from 0 at the left."""

    kind: Literal["column", "cell", "foundation", "flower"]
    index: int

    def __str__(self) -> str:
        return f"{self.kind} {self.index + 1}"

    def as_json(self) -> int | str:
        if self.kind == "column":
            return self.index + 1
        return f"cell{self.index + 1}" if self.kind == "cell" else self.kind


@dataclass(frozen=True)
class Shift:
    """Carry the last `cards` cards of one place to another."""

    source: Place
    target: Place
    cards: int = 1

    def as_json(self) -> dict[str, int | str]:
        return {"from": self.source.as_json(), "to": self.target.as_json(), "cards": self.cards}


@dataclass(frozen=True)
class Collect:
    """Press the button for the four dragons of a suit: "r", "g" or "b"."""

    suit: str

    def as_json(self) -> dict[str, int | str]:
        return {"dragons": self.suit}


Move = Shift | Collect
