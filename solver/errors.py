"""What can be wrong with a position or a move. Each message names the cause and the cure."""


class BadInput(ValueError):
    """Something a user typed or saved cannot be used."""


class NotationError(BadInput):
    """The text is not a position."""


class ImpossiblePosition(BadInput):
    """The text is well formed, but no game could reach it."""


class IllegalMove(BadInput):
    """The rules forbid this move here."""
