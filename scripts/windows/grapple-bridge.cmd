@echo off
rem Double-click this to start Grapple Bridge. With arguments, it is the grapple-bridge command.
if not exist "%~dp0python\python.exe" goto still_zipped
if "%~1"=="" goto double_clicked
"%~dp0python\python.exe" -m bridge %*
exit /b %errorlevel%

:double_clicked
title Grapple Bridge
"%~dp0python\python.exe" -m bridge --open
if "%errorlevel%"=="0" exit /b 0
goto failed

:still_zipped
echo Unzip first: right-click the zip, choose Extract All, and double-click this file in the new folder.

:failed
rem Keep the window open, so that the reason can be read.
pause
exit /b 1
