"""Every game's calibration: learn from each board in turn, and keep the first skin that reads."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from calibration.skin import CalibrationFailed, Skin

BoardT = TypeVar("BoardT")


def learn_and_prove(
    boards: Iterable[BoardT],
    learn: Callable[[BoardT], Skin],
    read: Callable[[Skin], str],
    *,
    told: str | None,
    refusal: type[Exception],
    advice: str,
) -> Skin:
    """A skin with which `read` reads the picture, and as the user `told` it, if they did.

    `read` gives the position's notation or raises `refusal`. A failure gives the likeliest
    board's reason, or `advice` if the picture holds no board at all.
    """
    failures = []
    for board in boards:
        try:
            skin = learn(board)
            seen = read(skin)
        except CalibrationFailed as failure:
            failures.append(str(failure))
        except refusal as failure:
            failures.append(f"the picture cannot be learnt from: {failure}")
        else:
            if told in (None, seen):
                return skin
            failures.append(contradiction(f"which shows {seen}"))
    raise CalibrationFailed(failures[0] if failures else f"no board found; {advice}")


def contradiction(detail: str) -> str:
    return f"the position given is not the one in the picture, {detail}; check it"
