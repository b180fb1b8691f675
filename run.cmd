@echo off
rem Runs cardwright, setting up its own environment in .venv the first time.
if exist "%~dp0.venv\Scripts\python.exe" (
    "%~dp0.venv\Scripts\python.exe" "%~dp0tools\launch.py" %*
) else (
    py -3 "%~dp0tools\launch.py" %*
)
