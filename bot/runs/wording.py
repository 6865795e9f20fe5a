"""Words that both front ends use for a run."""


def duration(seconds: float) -> str:
    """
    >>> duration(45), duration(600)
    ('45 s', '10 min')
    """
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"
