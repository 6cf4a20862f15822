@echo off
rem Double-click to start the Boonbane daemon.
title Boonbane
where py >nul 2>nul
if %errorlevel%==0 (py -3 "%~dp0..\run.py" serve %*) else (python "%~dp0..\run.py" serve %*)
rem Keep the window open so that the reason can be read.
if errorlevel 1 pause
