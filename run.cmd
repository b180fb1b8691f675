@echo off
rem Runs cardwright, setting up its own environment in .venv the first time.
setlocal
set found=
if exist "%~dp0.venv\Scripts\python.exe" call :try "%~dp0.venv\Scripts\python.exe"
call :try py -3
for %%P in (python python3 python3.15 python3.14 python3.13 python3.12 python3.11) do call :try %%P
rem Installers leave Python off the PATH unless they are asked.
call :look "%LocalAppData%\Programs\Python" Python3
call :look "%LocalAppData%\Python" python
call :look "%ProgramFiles%" Python3
call :look "%UserProfile%" anaconda
call :look "%UserProfile%" mini
call :look "%AppData%\uv\python" cpython-3
if defined found goto run
echo Cardwright needs Python 3.11 or later. Install it from python.org, then try again. 1>&2
exit /b 1

:run
%found% "%~dp0tools\launch.py" %*
exit /b %errorlevel%

:look
if defined found exit /b
if not exist "%~1" exit /b
pushd "%~1"
for /d %%D in (%2*) do if exist "%%D\python.exe" call :try "%~1\%%D\python.exe"
popd
exit /b

:try
if defined found exit /b
rem Only 3.11 and later have tomllib. The Microsoft Store's stand-in for Python fails here too.
call %* -c "import tomllib" >nul 2>&1
if %errorlevel% equ 0 set found=%*
exit /b
