@echo off
rem Double-click this to start Grapple Bridge.
setlocal
title Grapple Bridge

set "python="
call :try py
call :try python
call :try python3
if defined python goto run
echo Install Python 3.11 or newer from https://www.python.org/downloads/ and then double-click this file again.
pause
exit /b 1

:run
%python% "%~dp0start.py" %*
set "status=%errorlevel%"
rem Keep the window open, so that the reason can be read.
if not "%status%"=="0" pause
exit /b %status%

:try
rem Run it for real: the name may be only the Microsoft Store's stub, which fails here.
if defined python exit /b
call %1 -c "import sys; sys.exit(sys.hexversion < 0x030B0000)" >nul 2>&1
if "%errorlevel%"=="0" set "python=%1"
exit /b
