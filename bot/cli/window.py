from bot.errors import CouldNot

NO_TK = (
    "the app needs Tk, which this Python lacks; install it (Debian and Ubuntu: apt install "
    "python3-tk; Fedora: dnf install python3-tkinter; Arch: pacman -S tk; Homebrew: brew install "
    "python-tk; Windows: tick tcl/tk in Python's installer). Every other command works without it"
)


def app() -> None:
    """Open the window, which needs no terminal."""
    try:
        import tkinter  # noqa: F401
    except ImportError:
        raise CouldNot(NO_TK) from None
    from bot.app.app import main

    main()
