"""What both programs of the Windows download run. With no arguments, the app's opens the window."""

import sys
from pathlib import Path

from bot.__main__ import main

if len(sys.argv) == 1 and not Path(sys.executable).stem.endswith("-cli"):
    sys.argv.append("app")
main()
