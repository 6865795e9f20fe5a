# PyInstaller's recipe, which build.py runs: two programs that share one folder.
from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from bot.app.theme import logo

PACKAGES = ["bot", "calibration", "solver", "templates"]
UNUSED_MODULES = [
    # pyautogui's optional helpers
    *("mouseinfo", "pygetwindow", "pymsgbox", "pyperclip", "pyscreeze"),
    # for other systems, the network, or sound
    *("Xlib", "jeepney", "ssl", "_ssl", "_hashlib", "sqlite3", "pygame.mixer", "pygame.mixer_music"),
    # formats that nothing here reads
    *("_bz2", "_lzma", "pyexpat", "_elementtree", "pydoc_data", "PIL._imagingcms"),
    *("pygame.pypm", "pygame.midi"),
    # test tools, which libraries import if they are there
    *("hypothesis", "mypy", "pytest", "setuptools", "pkg_resources"),
]
UNUSED_FILES = [
    *("*ffmpeg*", "*SDL2_mixer*", "*libogg*", "*libopus*", "*libwavpack*", "*libxmp*", "*portmidi*"),
    *("*/tzdata/*", "*/msgs/*", "*/direct_url.json", "pygments.lexers.[a-z]*"),
]


def used(files):
    return [file for file in files if not any(fnmatch(file[0], each) for each in UNUSED_FILES)]


icon = Path(workpath, "charlatan.ico")
logo(256).save(icon)
analysis = Analysis(
    ["start.py"],
    pathex=[str(Path(SPECPATH).parents[1])],
    # Games are loaded by name, which PyInstaller cannot follow.
    hiddenimports=[module for name in PACKAGES for module in collect_submodules(name)],
    datas=[
        *(file for name in [*PACKAGES, "chardet", "sv_ttk"] for file in collect_data_files(name)),
        *copy_metadata("charlatan-bot"),
    ],
    excludes=UNUSED_MODULES,
)
modules = PYZ(used(analysis.pure))
# Windows ignores case, so the command line cannot be charlatan.exe.
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=str(icon))
    for name, console in (("Charlatan", False), ("charlatan-cli", True))
]
# pygame loads its libraries from its own folder, so the copies beside that folder are never used.
libraries = [
    (name, source, kind)
    for name, source, kind in used(analysis.binaries)
    if Path(name).parent.name or Path(source).parent.name != "pygame"
]
COLLECT(*programs, libraries, used(analysis.datas), name="Charlatan")
