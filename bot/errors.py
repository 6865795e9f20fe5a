"""Failures that are nobody's bug. Bad input is `solver.errors.BadInput`."""

from enum import IntEnum


class CouldNot(Exception):
    """The job cannot be done as things stand. The message names the cause and the cure."""


class StoppedByUser(Exception):
    """The user asked the bot to stop."""


class Exit(IntEnum):
    DONE = 0
    COULD_NOT = 1
    BAD_INPUT = 2
    STOPPED = 130
