@echo off
rem Double-click this on Windows to open the app from a source download.
setlocal
title Charlatan
pushd "%~dp0"
rem A bare "python" may be only Windows's link to its Store, so each one has to prove itself.
rem tomllib came with 3.11.
set PYTHON=py -3
%PYTHON% -c "import tomllib" >nul 2>nul
if %errorlevel%==0 goto found
set PYTHON=python
%PYTHON% -c "import tomllib" >nul 2>nul
if %errorlevel%==0 goto found
echo Charlatan needs Python 3.11 or later. Get it from https://www.python.org/downloads/
echo and double-click this file again. The Windows zip on the releases page needs no Python.
goto failed

:found
%PYTHON% run.py --version
if errorlevel 1 goto failed
.venv\Scripts\python.exe -c "import tkinter" >nul 2>nul
if errorlevel 1 goto no_tk
rem pythonw has no console, so this one can close.
start "" .venv\Scripts\pythonw.exe -P -m bot app
exit /b 0

:no_tk
rem This says what to install.
%PYTHON% run.py app

:failed
pause
exit /b 1
