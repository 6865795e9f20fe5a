#!/bin/sh
# Double-click this on macOS, or run it as a program on Linux, to open the app from a source download.
cd "${0%/*}" 2>/dev/null
for python in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" run.py app && exit
        found=yes
        break
    fi
done
[ "${found-}" ] || echo "Charlatan needs Python 3.11 or later. Get it from https://www.python.org/downloads/"
echo "Press Enter to close."
read -r _
exit 1
