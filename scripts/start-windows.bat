@echo off
rem Double-click this to start Grapple Bridge.
setlocal
title Grapple Bridge

set "python="
call :try py
call :try python
call :try python3
if defined python goto run
echo This folder is the source of Grapple Bridge, and needs Python 3.11 or newer. Do one of these:
echo  - Install Python from https://www.python.org/downloads/ and then double-click this file again.
echo  - Or use the zip for Windows, which has its own Python: unzip it and double-click grapple-bridge.cmd.
echo    Anyone with Linux can build it for you: python3 scripts/package.py windows
pause
exit /b 1

:run
set "open="
if "%~1"=="" set "open=--open"
%python% "%~dp0start.py" %open% %*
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
