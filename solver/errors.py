"""What can be wrong with a position or a move. Each message names the cause and the cure."""


class BadInput(ValueError):
    """Something a user typed or saved cannot be used."""

    def __init__(self, *message: object, line_offset: int = 0) -> None:
        super().__init__(*message)
        self.line_offset = line_offset
        """How far below the text's first line the fault lies; 0 if no one line is at fault."""


class NotationError(BadInput):
    """The text is not a position."""


class ImpossiblePosition(BadInput):
    """The text is well formed, but no game could reach it."""


class IllegalMove(BadInput):
    """The rules forbid this move here."""
