"""Numbers as messages spell them."""

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def in_words(number: int) -> str:
    """A small number in words, and a large one in digits.

    >>> in_words(5), in_words(1200)
    ('five', '1,200')
    """
    return _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "column"), counted(5, "6")
    ('one column', 'five 6s')
    """
    return f"{in_words(count)} {_plural(noun, count)}"


def in_digits(count: int, noun: str) -> str:
    """The same, for a count that is a result.

    >>> in_digits(1, "move"), in_digits(1200, "word")
    ('1 move', '1,200 words')
    """
    return f"{count:,} {_plural(noun, count)}"


def _plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def span(seconds: float) -> str:
    """
    >>> span(30), span(600)
    ('30 seconds', '10 minutes')
    """
    return f"{seconds:.0f} seconds" if seconds < 120 else f"{seconds / 60:.0f} minutes"
