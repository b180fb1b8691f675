@echo off
rem Runs cardwright, setting up its own environment in .venv the first time.
setlocal
set "found="
rem Only Python 3.11 and later have tomllib. The Store's stand-in for Python fails this too.
set "probe=-c "import tomllib""

for %%P in ("%~dp0.venv\Scripts\python.exe") do if exist %%P %%P %probe% >nul 2>&1 && set found=%%P
if not defined found call py -3 %probe% >nul 2>&1 && set "found=py -3"
for %%P in (python python3 python3.15 python3.14 python3.13 python3.12 python3.11) do (
    if not defined found call %%P %probe% >nul 2>&1 && set "found=%%P"
)
rem Installers leave Python off the PATH unless they are asked.
for /d %%D in (
    "%LocalAppData%\Programs\Python\Python3*" "%LocalAppData%\Python\python*" "%ProgramFiles%\Python3*"
    "%SystemDrive%\Python3*" "%UserProfile%\*conda3" "%UserProfile%\miniforge*" "%AppData%\uv\python\cpython-3*"
) do (
    if not defined found "%%~D\python.exe" %probe% >nul 2>&1 && set found="%%~D\python.exe"
)

if not defined found (
    echo Cardwright needs Python 3.11 or later. Install it from python.org, then try again. 1>&2
    exit /b 1
)
%found% "%~dp0tools\launch.py" %*
exit /b %errorlevel%
