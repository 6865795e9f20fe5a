"""Every threshold of the card player, with its reason. Times are in seconds."""

BUDGET = 60_000
"""Positions to examine. That takes about as long as a new deal, which is nearly always easier."""
ROWS_ON_SCREEN = 10
"""Of each column, which must be on screen before play begins. Columns are seldom longer."""

# Moves

ANSWER_SECONDS = 0.8
"""The slowest game shows input, or sends up its next card, within this time."""
HELD_SECONDS = 0.15
"""A table that neither reads nor moves for this long after a move has a card in hand."""
LEAST_ANSWER_SECONDS, ANSWER_MARGIN, ANSWERS_TIMED = 0.2, 3, 10
"""A drag that is safe to repeat is given up sooner: after this time, plus this many times the
longest that any of so many earlier ones took to show."""
BEGINS_SECONDS = 0.05
"""A card that has been let go is seen to move within this time of the frame that took the input."""
MOVE_SECONDS, ANIMATION_SECONDS = 4.0, 30.0
"""The longest that a move takes to show, and that a deal or the game's own moves take."""
COLLAPSE_SECONDS = 3.0
"""How long a finished pile may lie face up before the game turns it down."""
LANDING_SECONDS = 0.08
"""A card that eases into place reads before it has landed. A drag begun then can go to the wrong
card, and one public table loses that card for good."""
BUTTON_HOLD_SECONDS = 0.12
"""Other bots that win the real games hold a button down for 0.1 s or more."""
OFF_PLACE = 0.3
"""Of a card's width. A card in hand so far from its place never reads as if it lay there."""
OVERHANG, OVERHANG_OF_GAP = 0.085, 0.75
"""How far off its place a quick move lets go of a card, where captures show no pointer: the lesser
of these shares of its width and of the gap between columns."""
STRIP = (0.6, 0.2, 1, 1)
"""The part of the overhang that must be bare again: its left, top, right and bottom, as shares."""
TESTED_OVERHANG = 0.85
"""A card in hand must hide that part even at this share of the distance, to allow for rounding."""
OVERHANG_TRIAL_MOVES, CAREFUL_MOVES = 12, 100
"""A failure among so many of the first such moves is followed by this many careful ones."""
POINTER_SECONDS = 0.25
"""How long the pointer stays in a place, when finding out whether captures show it."""
DOUBT_AFTER = 4
"""Failures at one position after which the way of moving that has worked is doubted again."""
DEAD_MOVE_AFTER = 4
"""Ignored tries of one move before another is made, to see whether the game answers at all."""
DEAD_POSITIONS, DEAD_BUTTON_POSITIONS = 3, 2
"""A pile or a button that is ignored at so many positions, and works at none between, is dead. A
move takes two presses, and so is lost by chance more often."""
DETOURS_SOLVED = 5
"""How many other moves are searched for one that keeps the game winnable."""
UNSEEN_HAND_AFTER = 3
"""Failures of the very first move after which a card may be in hand, drawn as if it lay still."""
PUT_DOWN_CLICKS = 4
"""Clicks to put cards down after one move. It is even, so a card picked up in error goes back."""
WAKE_CLICKS = 2
"""On a dimmed or paused table. The first may only give its window the focus."""
PLAIN_LEVELS = 12
"""A patch whose grey levels deviate by less than this has no caption, and so is no button."""

# Tips

POSITIONS_REMEMBERED = 1000
"""Of those that a person was given a tip for, and may come back to. That is some thirty games."""
PILES_IN_TWO_MOVES = 4
"""If more piles than this have changed, and the table looks freshly dealt, it is."""

# The next game

DEAL_BEGINS_SECONDS = 0.3
"""A deal begins within this time of the press. A second press would only begin it again."""
DEAL_PAUSE_SECONDS = 1.0
"""No deal stands still for longer between two cards."""
