"""The forty cards, spelt as in the notation: "r5", "gD", "FL"."""

SUITS = "rgb"
FLOWER = "FL"
DRAGON = "D"
DRAGONS_OF_A_KIND = 4
TOP_RANK = 9
DECK = (
    *(f"{suit}{rank}" for suit in SUITS for rank in range(1, TOP_RANK + 1)),
    *(suit + DRAGON for suit in SUITS for _ in range(DRAGONS_OF_A_KIND)),
    FLOWER,
)

_COLOURS = {"r": "red", "g": "green", "b": "black"}
_DRAGON_COLOURS = _COLOURS | {"b": "white"}


def rank(card: str) -> int:
    """A card's number; 0 for a dragon, the flower or no card."""
    return int(card[1]) if card[1:].isdigit() else 0


def fits(card: str, onto: str) -> bool:
    return rank(card) > 0 and rank(onto) == rank(card) + 1 and card[0] != onto[0]


def movable(pile: tuple[str, ...]) -> int:
    """How many cards can be lifted together from a pile's exposed end."""
    count = min(1, len(pile))
    while count < len(pile) and fits(pile[-count], pile[-count - 1]):
        count += 1
    return count


def name(card: str) -> str:
    """A card in plain words."""
    if card == FLOWER:
        return "flower"
    return f"{_COLOURS[card[0]]} {card[1]}" if rank(card) else f"{_DRAGON_COLOURS[card[0]]} dragon"
