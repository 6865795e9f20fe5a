name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: >-
          sudo apt-get update && sudo apt-get install -y --no-install-recommends
          openbox weston x11-xkb-utils x11-xserver-utils xdotool xserver-xephyr xvfb xwayland
      # The games' screenshots are not ours to publish, so here the tests that need them may skip.
      - run: CI='' python run.py test
      - name: Use the environment that the tests set up
        run: python -c "import run; print(run.PYTHON.parent)" >> "$GITHUB_PATH"
      - if: runner.os == 'Linux'
        run: ruff check . && ruff format --check . && mypy && lint-imports
      - run: python scripts/check_install.py
      - if: runner.os == 'Windows'
        name: Make the screen large enough for a game
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      - if: runner.os == 'Windows'
        name: Play the demos in real windows
        run: CI='' CHARLATAN_TEST_MOUSE=1 python -m pytest -n0 tests/desktop/test_windows.py
