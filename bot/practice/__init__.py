"""Small playable games for the demo, for people and for the tests.

They keep their own rules and their own art: a bot that read its own templates, or was judged by
its own solver, would prove nothing.
"""

import os

# Standard output may be JSON Lines, and pygame greets it on import.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
