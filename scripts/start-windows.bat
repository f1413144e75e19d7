@echo off
rem Double-click this to start Grapple Bridge.
setlocal
title Grapple Bridge

rem Try each name for real: "python" may be only the Microsoft Store's stub, which fails here.
set "python="
for %%P in ("py -3" "python" "python3") do if not defined python (
    call %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "python=%%~P"
)
if not defined python (
    echo Install Python 3.11 or newer from https://www.python.org/downloads/ and then double-click this file again.
    pause
    exit /b 1
)

%python% "%~dp0start.py" %*
set "status=%errorlevel%"
rem Keep the window open, so that the reason can be read.
if not "%status%"=="0" pause
exit /b %status%
