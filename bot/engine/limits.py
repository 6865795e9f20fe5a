"""Every threshold of the engine, with its reason. Times are in seconds."""

# How long a run waits

FIRST_SIGHT_SECONDS = 30.0
"""For a board at the start: time for the user to bring the game up."""
HELD_UP_SECONDS = 600.0
"""For a game that is covered, frozen or locked away in mid-run."""
CLOSED_SECONDS = 40.0
"""For a game whose window has closed: long enough to open a new one, and within a minute."""
UNREPORTED_SECONDS = 2.0
"""A hold-up that is over within this time is not reported."""
IDLE_SECONDS = 0.4
"""Between captures during a longer hold-up."""
COUNT_SECONDS, UNREAD_COUNT_SECONDS = 5.0, 0.5
"""For WIN COUNT to rise after a win, where it can be read and where it cannot."""
LAST_STEP_SECONDS, LAST_STEP_AT_STOP_SECONDS = 15.0, 0.2
"""How long to watch for the last step to win: during a pause, and briefly at a stop."""

# When a run gives up

TRIES_AT_FIRST = 5
"""At a board that has never answered: it is a picture, or our input does not reach it."""
TRIES = 25
"""At one position. Even a game that loses a third of its presses never needs this many."""
BACK_OFF_SECONDS = (0, 0, 0, 0, 0, 3, 30, 60)
"""Before a retry, by the tries ignored in a row. A frozen game queues input, so little is sent."""
STEPS_A_GAME = 500
"""Ten times a long game, so the bot is going round in circles."""
GAMES_WITHOUT_A_WIN = 50
"""Without cheats three deals in four are hopeless, but fifty in a row are not bad luck."""
SAME_PROPORTION = 0.04
"""Two calibrations of one edition agree on its proportions to within this share."""
UNCOUNTED_WINS = 3
"""A WIN COUNT that stays put through this many wins is not counting them."""
PAUSES_IN_A_ROW = 200
"""With no step between them. It is then a program that moves the pointer, and not a person."""

# Between games

IN_VAIN_SECONDS = 21.0
"""A celebration may swallow presses for twenty seconds. After that they are the wrong ones."""
TRIES_AT_A_BUTTON = 4
"""Between two games. A press may be lost, or come while a dialog is still opening."""
RETRY_SECONDS = 30.0
"""After that, NEW GAME is still tried this often if it has worked before."""
BUTTON_HOLDS = (0.06, 0.12, 0.25)
"""How long a button is held at each try. The first is short, as a lost press is soon made again."""
BUTTON_SECONDS = 3.0
"""Cards that leave the table after a win may pass over NEW GAME for this long."""
UNCOVERED_SECONDS = 0.3
"""If its place stays the same for this long, no cards are passing."""
FADE_SECONDS = 0.5
"""A dialog that has been answered may go on fading for this long after the next game shows."""
DIMMED_SHARE = 0.7
"""NEW GAME has less than this share of its usual contrast only under the veil of a dialog."""
VEIL_SHARE = 0.3
"""A change in this share of the picture is a dialog, and a smaller one may be a toast."""
BETWEEN_KEYS_SECONDS, RELOAD_SECONDS, DEAL_SECONDS = 1.0, 12.0, 30.0
"""The wait before each further key of --next, and the longest that a reload and a deal take."""
TOOLBAR_BOTTOM = 100
"""A browser has its tabs and its address within this many pixels of its top."""
TOOLBAR_OUTLINE_PIXELS, ADDRESS_PIXELS = 8, 40
"""Edge pixels that mark a row as part of a toolbar; changed pixels that mean another tab."""
BOARD_MARGIN = 0.02
"""Of the board's height. This much above it is never taken for a toolbar."""
WINDOW_EDGE = 16
"""Pixels. A window's frame and a scroll bar stay the same, whatever the page shows."""
FAINTEST_OUTLINE = 6
"""In grey levels. Outlines keep this much under the darkest veil."""

# Asking the user

ASK_AFTER_SECONDS = 3.0
"""A dialog may take this long to come up or to go, so the user is not asked sooner."""
ASK_SECONDS = 120.0
"""The wait for the user to start a game. After "safe to leave" it is `HELD_UP_SECONDS`."""
DONE_SHOWING_SECONDS = 5.0
"""After the mouse has lain still so long, the bot takes any way on that has been uncovered."""
LULL_SECONDS = 0.4
"""A picture that has stayed the same so long is searched for a board."""
ANSWER_A_CLICK_SECONDS = 2.5
"""A click after which nothing changed for so long is not what started the next game."""
MOUSE_LAG_SECONDS = 0.15
"""Input that comes this long after the mouse was last seen in use is a key's."""
MOST_CLICKS, MOST_TAUGHT_STEPS = 6, 12
"""In one lesson, and in a profile. The oldest are forgotten first."""
HOVER_SHARE = 0.02
"""Of a window. A pointer and a lit button change less than this, and a new dialog changes more."""
NAMED_WINDOW_GRID = 5
"""A window that is named after the game is sought at this many points, across and down."""

# Watching the screen

SHORTEST_POLL_SECONDS, LONGEST_POLL_SECONDS, POLL_SHARE = 0.001, 0.025, 0.05
"""The gap between captures is `POLL_SHARE` of the time waited so far, within these bounds."""
MOVING_READ_SECONDS = 0.15
"""Cards in motion are slow to read, so a picture that keeps changing is read only this often."""
GLANCE_SECONDS = 0.5
"""The longest gap between captures of an animation that cannot end yet."""
FRAME_SECONDS = 0.055
"""The shortest such gap. Closer captures may be of one frame, which would look like rest."""
ANIMATIONS_KEPT, ANIMATIONS_COMPARED = 40, 3
"""Of each kind. The quickest of the few that are most like it says when one can end."""
EARLY_SECONDS = 0.09
"""Close watching begins this much sooner."""
LEAST_CAPTURES = 3
"""Rest takes captures as well as time, so that a stalled machine is not misjudged."""
REST_SECONDS = 0.15
"""A board that stays the same for this long is not in the middle of an animation."""
RESTLESS_SECONDS = 3.0
"""A picture that keeps changing for this long is not going to come to rest."""
STALE_SECONDS = 0.08
"""An older sight is taken again before it is acted on: a pop-up may have opened since."""
SEARCH_SECONDS = 1.0
"""How long a board must be unreadable before it is searched for again, which is costly."""
BLACK_LEVEL = 16
"""No pixel of a failed capture is brighter."""
SMALLER_BOARD = 0.93
"""Of a board's area. Without one of its rows or columns, the largest Wordle has less."""
MOST_BOARDS = 6
"""On one screen: the game, and any pictures of it."""

# Coaching

WATCHING_SECONDS, WATCHING_SHARE = 0.15, 0.03
"""Between captures of a board that the user plays, and the most of the time that they may take."""
POINTER_LAG_SECONDS = 0.3
"""Held cards follow the pointer within this time."""
IN_HAND_SECONDS = 6.0
"""A card may be held, or a row flip, so long. Until then an unreadable board is no news."""
THINKING_SECONDS, NOT_FOUND_SECONDS = 0.7, 5.0
"""How long the coach searches before it withdraws its hint, and before it says "no win yet"."""

# Timing

PACES = ((0.02, 0.001), (0.02, 0.02), (0.055, 0.001), (0.055, 0.035), (0.12, 0.06), (0.25, 0.25))
"""How long a press lasts, and the rest before and after it. The presses outlast a frame at 60, 20
and 10 frames a second. No bot known to win the real games presses for under 20 ms."""
CAREFUL_PACE = PACES[-2]
"""For the first step in a window, whose failure would be taken to mean that it is a picture."""
CAREFUL_AFTER = 3
"""Failures at one position after which a step takes that pace too."""
PACES_IN_A_STEP = 3
"""A step takes about this many times a press and its rest."""
ANIMATION_WAITS = (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0)
"""How long a game may go on ignoring input after an animation has ceased to show."""
MISS_SECONDS = 0.6
"""About what it takes to notice a miss and to put it right."""
SOON_STEPS = 2
"""A miss with fewer successes than this since the last one is taken to have the same cause."""
MISSED_RETRY_WEIGHT = 3
"""A failed retry counts as this many misses, since two failures in a row are rarely chance."""
FADE = 0.997
"""The weight that a result keeps at each later step. It halves in seven games or so."""
FIRST_HALF_LIFE, HALF_LIFE_GROWTH = 1.0, 3
"""The misses of a wait are halved each time that longer ones have cost this much more, which is
about what it costs to try it again. That time is multiplied whenever the new try fails."""
RETRIAL_STEPS, CLEARED_STEPS = 3, 20
"""A wait that is tried again is under suspicion for the first, and cleared after the second."""
CLEAN_STEPS = 14
"""After so many steps with no miss, a single one is enough to fail a wait under suspicion."""
FAILED_AGAIN_MISSES = 4
"""A wait that has failed again counts as having at least so many."""
LAG_IN_PRESSES = 2
"""A game that needs long presses is slow to draw too, so waits for it grow by this many presses."""

# The mouse and the keyboard

LONGEST_KEY_SECONDS = 0.1
"""A key that is held any longer might repeat."""
FOCUS_SECONDS = 0.3
"""How long a window manager may take to pass the focus on after a click."""
EDGE_PIXELS = 4
"""Kept from the screen's edge, which may open a panel, and from its corner, which stops a run."""

# The user

TREMOR_PIXELS = 3
"""How far the pointer may drift without a hand on the mouse."""
ECHO_SECONDS, ECHOES = 3.0, 100
"""The pointer may be reported where we put it so long, or this many moves, ago. Wine puts it back
there when the game gets round to that move, which on a busy machine is many frames later."""
STILL_SECONDS = 3.0
"""How long the user must leave the mouse alone before play goes on."""
CHECK_SECONDS = 0.05
"""The longest sleep between two checks of the pointer and of the user's requests."""
RESTORE_AT_START_SECONDS, RESTORE_IN_PLAY_SECONDS = 1.0, 8.0
"""How long the mouse and the keys must lie idle before a hidden game is brought forward. At the
start the user is waiting for that. In play they may have left the game to read something."""
COMING_BACK_SECONDS, BETWEEN_RESTORES_SECONDS = 1.0, 3.0
"""How long a full-screen game takes to come back, and to be found as well."""
CORNER_SECONDS = 30.0
"""For a pointer that starts in a corner to be moved out of it."""
CLEAR_OF_CORNER_PIXELS = 20
"""A hand that has only begun to leave a corner may well brush it again."""

# Pictures that are stored

WINDOW_GRID = 10
"""A game's window spans at least one of this many parts of a monitor, across and down."""

RECORD_SECONDS, RECORD_BYTES, RECORD_ENTRIES = 60.0, 70_000_000, 5000
"""The most that the recorder keeps in memory."""
UNPACKED_BYTES = 35_000_000
"""Most pictures are dropped unseen, so until they take this much they are not compressed."""
RECORD_EVERY_SECONDS = 0.4
"""Each new position is recorded, and a picture in motion only this often."""

# The watchdog counts ticks, so that a computer's sleep is not taken for a hang.

TICK_SECONDS = 0.05
HANG_TICKS = 200
"""A call to the system that takes ten seconds is not going to return."""
STOP_TICKS = 8
"""How long the loop gets to stop by itself."""
POINTER_TICKS = 4
"""How long the loop may go without checking the pointer before the watchdog does it."""
