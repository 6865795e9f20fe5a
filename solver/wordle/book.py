"""Opening books: the first two guesses, worked out once for a word list and kept in a file."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from uuid import uuid4

from solver.wordle.rules import Board
from solver.wordle.search import (
    LOSS,
    WIDEST,
    Meter,
    OutOfWork,
    Progress,
    Question,
    Search,
    mean_guesses,
)

# Raise this when the search or the file's form changes, so that older books are left unread.
VERSION = 3

# Openers are compared in rounds of (how many, how widely each is searched). Losses count only in
# the final, because a narrow search runs into some that a wider one avoids.
_FINAL = (5, 30)
_ROUNDS = ((40, 1), (16, 3), (8, 10), _FINAL)
_REPLY_WIDTHS = (30, 100, WIDEST)


@dataclass(frozen=True)
class Book:
    openers: list[str]
    """Best first, so that a refused one has a successor."""
    replies: dict[str, str]
    """The second guess, by the first row in notation."""
    mean_guesses: float | None = None
    """The narrowest search's figure for the best opener, which a review compares others with."""

    def advice(self, board: Board) -> list[str]:
        if not board.clues:
            return self.openers
        return [self.replies[str(board)]] if str(board) in self.replies else []


def prepare(question: Question, budget: int, progress: Progress | None = None) -> Book:
    """Find the best openers, and with the work left over the second guesses after the best."""
    meter = Meter(budget, progress)
    search = Search(question, meter.spend)
    openers = search.best_looking(_ROUNDS[0][0])
    replies: dict[str, str] = {}
    meter.stop_at = budget
    with suppress(OutOfWork):
        for entrants, width in _ROUNDS:
            _hold_round(search, openers, entrants, width)
        # Where a loss cannot be avoided, as in hard mode, the widest search may never finish.
        for width, group in product(_REPLY_WIDTHS, search.groups(search.start, openers[0])):
            reply = search.plan(search.after(search.start, openers[0], group), width).guess
            assert reply is not None
            replies[str(search.clue(openers[0], group))] = question.words[reply]
    meter.finish()
    words = [question.words[opener] for opener in openers]
    return Book(words, replies, *mean_guesses(question, words[:1], budget=0))


def _hold_round(search: Search, openers: list[int], entrants: int, width: int) -> None:
    """Sort the leading openers by cost, as many of them as are played out before work ends."""
    costs: dict[int, float] = {}
    try:
        for opener in openers[:entrants]:
            cost = search.cost(search.start, opener, width)
            costs[opener] = cost if (entrants, width) == _FINAL else cost % LOSS
    finally:
        openers[: len(costs)] = sorted(costs, key=costs.__getitem__)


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
