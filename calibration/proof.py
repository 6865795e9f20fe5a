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
    no_board: CalibrationFailed,
    refusal: type[Exception] = CalibrationFailed,
) -> Skin:
    """A skin with which `read` reads the picture, and as the user `told` it, if they did.

    `read` gives the position's notation or raises `refusal`. The failure that got furthest is
    the one raised.
    """
    failures = []
    for board in boards:
        try:
            skin = learn(board)
            seen = read(skin)
        except CalibrationFailed as failure:
            failures.append(failure)
        except refusal as failure:
            failures.append(CalibrationFailed(f"the picture cannot be learnt from: {failure}"))
        else:
            if told in (None, seen):
                return skin
            failures.append(CalibrationFailed(contradiction(f"which shows {seen}"), found=skin))
    raise max(failures, key=lambda failure: (failure.stages, not failure.points), default=no_board)


def contradiction(detail: str) -> str:
    return f"the position given is not the one in the picture, {detail}; check it"
