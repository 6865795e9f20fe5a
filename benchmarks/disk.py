"""What 1,000 wins with lost clicks leave on disk: python -m benchmarks.disk

Five are played on the simulated desktop. Their events, frames and clips are then written to the
same journal over and over, since playing them all would take an hour.
"""

import os
import tempfile
from pathlib import Path
from unittest import mock

from bot.runs.journal import Journal
from tests.loop.stand_ins import stand_in

PLAYED, WINS = 5, 1000
WRITERS = ("write", "keep_frame", "keep_clip")


def main():
    spies = mock.Mock()
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHARLATAN_HOME"] = home
        for name in WRITERS:
            spy = mock.create_autospec(getattr(Journal, name), side_effect=getattr(Journal, name))
            spies.attach_mock(spy, name)
            setattr(Journal, name, spy)
        incidents = stand_in("molek", scale=2.0, lose=0.05).play(PLAYED).tally.incidents
        for name, arguments, keywords in [*spies.mock_calls] * (WINS // PLAYED - 1):
            getattr(Journal, name).side_effect(*arguments, **keywords)
        size = sum(file.stat().st_size for file in Path(home, "runs").rglob("*"))
    print(f"{incidents * WINS // PLAYED} incidents, {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
