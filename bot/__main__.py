"""Starts the command line. It imports little, so that it can report a broken installation."""

import io
import sys
import traceback
from contextlib import redirect_stderr, suppress

from bot.errors import AlreadyOpen, Exit

LOG = "start-up.log"


def main() -> None:
    # Under pythonw, and in the Windows download, there is no console to print a failure in.
    if sys.platform == "win32" and sys.stderr is None and sys.argv[1:] == ["app"]:
        run_without_console()
    else:
        _run()


def run_without_console() -> None:
    printed = io.StringIO()
    try:
        with redirect_stderr(printed):
            _run()
    except SystemExit as end:
        if end.code not in (None, Exit.DONE, Exit.STOPPED):
            # The window of the app that is open already has come up, which says enough.
            if not isinstance(end.__context__, AlreadyOpen):
                _report(printed.getvalue().strip(), printed.getvalue())
            raise
    except Exception as error:
        cure = "Download or unpack Charlatan afresh. If that does not help, please send us the log."
        _report(f"{type(error).__name__}: {error}\n\n{cure}", traceback.format_exc())
        sys.exit(Exit.COULD_NOT)


def _run() -> None:
    from bot import cli

    cli.main()


def _report(message: str, details: str) -> None:
    from bot.desktop.windows.own_windows import show_error

    with suppress(ImportError, OSError):  # the failure may be just this
        from bot.files import home

        home.home().mkdir(parents=True, exist_ok=True)
        (log := home.home() / LOG).write_text(details, "utf-8", "backslashreplace")
        message += f"\n\nThe log is {log}"
    show_error("Charlatan could not start", message)


if __name__ == "__main__":
    main()
