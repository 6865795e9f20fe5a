"""Opening books: the first two guesses, worked out once for a word list and kept in a file."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from uuid import uuid4

from solver.wordle.rules import Board
from solver.wordle.search import Question

# Raise this when the search or the file's form changes, so that older books are left unread.
VERSION = 3


@dataclass(frozen=True)
class Book:
    openers: list[str]
    """Best first, so that a refused one has a successor."""
    replies: dict[str, str]
    """The second guess, by the first row in notation."""

    def advice(self, board: Board) -> list[str]:
        if not board.clues:
            return self.openers
        return [self.replies[str(board)]] if str(board) in self.replies else []


def file_name(opening: Question) -> str:
    """A name that changes with anything that could change the book."""
    content = json.dumps([*vars(opening).values()])
    return f"wordle-book-{VERSION}-{hashlib.sha256(content.encode()).hexdigest()[:16]}.json"


def load(folder: Path, opening: Question) -> Book | None:
    """The book for this opening, or None if it is missing or damaged."""
    try:
        book = Book(**json.loads((folder / file_name(opening)).read_bytes()))
        is_sound = book.openers[0] and {*book.openers, *book.replies.values()} <= {*opening.words}
    except (OSError, ValueError, TypeError, LookupError, AttributeError):
        return None
    return book if is_sound else None


def save(folder: Path, opening: Question, book: Book) -> None:
    """Write the whole file or none of it."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{uuid4().hex}.tmp"
    try:
        draft.write_text(json.dumps(asdict(book), indent=1) + "\n", "utf-8", newline="\n")
        draft.replace(folder / file_name(opening))
    finally:
        with suppress(OSError):
            draft.unlink()
