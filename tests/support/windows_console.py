"""Runs a command in this process's Windows console and types into it. Tests start it with a hidden console.

The first argument is the text to type, and the rest is the command.
"""

import ctypes
import msvcrt
import os
import subprocess
import sys
import time
from ctypes import wintypes

from textual.drivers import win32

with (
    os.fdopen(os.open("CONIN$", os.O_RDWR)) as keyboard,
    os.fdopen(os.open("CONOUT$", os.O_RDWR), "w") as screen,
):
    process = subprocess.Popen(sys.argv[2:], stdin=keyboard, stdout=screen, stderr=screen)
    while win32.get_console_mode(keyboard) != win32.ENABLE_VIRTUAL_TERMINAL_INPUT and process.poll() is None:
        time.sleep(0.1)
    console = wintypes.HANDLE(msvcrt.get_osfhandle(keyboard.fileno()))
    for character in sys.argv[1]:
        record = win32.INPUT_RECORD(EventType=1)
        record.Event.KeyEvent.bKeyDown = True
        record.Event.KeyEvent.wRepeatCount = 1
        record.Event.KeyEvent.uChar.UnicodeChar = character
        win32.KERNEL32.WriteConsoleInputW(console, ctypes.byref(record), 1, ctypes.byref(wintypes.DWORD()))
    try:
        sys.exit(process.wait(60))
    finally:
        process.kill()
