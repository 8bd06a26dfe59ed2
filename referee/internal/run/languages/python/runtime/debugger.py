"""Gives pdb the keyboard, and the bot a recorded game as its input. Python imports this as sitecustomize."""

from __future__ import annotations

import io
import os
import pdb  # noqa: T100
import sys
import traceback
from types import FrameType, TracebackType
from typing import IO, Any

STDIN = 0
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep


def input_position() -> int:
    return os.lseek(STDIN, 0, os.SEEK_CUR)


class Debugger(pdb.Pdb):
    """Stands in for pdb.Pdb, so that breakpoint() and pdb.set_trace() use the keyboard too."""

    keyboard: IO[str]
    # Where the chosen turn starts in the input, or -1.
    offset = -1

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.stdin = self.keyboard
        self.use_rawinput = False

    def set_trace(self, frame: FrameType | None = None, **options: Any) -> None:
        """Passes over a breakpoint() that comes before the chosen turn."""
        if self.offset <= 0 or input_position() > self.offset:
            super().set_trace(frame or sys._getframe(1), **options)

    def set_quit(self) -> None:
        """Ends the process. The usual exception could be caught by the bot, and would be shown as its crash."""
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


class GameInput(io.RawIOBase):
    """Stops the bot once it reads the chosen turn, and never lets it read ahead into that turn."""

    def __init__(self, offset: int, turn: str) -> None:
        self.offset = offset
        self.turn = turn

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return STDIN

    def readinto(self, buffer: Any) -> int:
        left = self.offset - input_position()
        data = os.read(STDIN, min(left, len(buffer)) if left > 0 else len(buffer))
        size = len(data)
        buffer[:size] = data
        if left == 0:
            print(f"The bot has begun to read {self.turn}.", flush=True)
            stop_in_bot(sys._getframe(1))
        return size


def stop_in_bot(frame: FrameType) -> None:
    """Stops at the next line of the bot's own code, which may be reading through a library."""
    while frame.f_back and frame.f_code.co_filename.startswith((STANDARD_LIBRARY, "<frozen")):
        frame = frame.f_back
    debugger = Debugger()
    debugger.reset()
    caller: FrameType | None = frame
    while caller:
        caller.f_trace = debugger.trace_dispatch
        debugger.botframe = caller
        caller = caller.f_back
    # Pdb.set_trace would stop at the very next step, which is within the reading.
    debugger.set_next(frame)
    sys.settrace(debugger.trace_dispatch)


def inspect_crash(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    sys.settrace(None)
    if issubclass(kind, EOFError):
        print("The recorded input has ended.", flush=True)
        os._exit(0)
    traceback.print_exception(kind, error, trace)
    if trace:
        pdb.post_mortem(trace)


def install() -> None:
    # The variables are taken away, so that a process that the bot starts is left alone.
    path = os.environ.pop("PERISCOPE_DEBUG_INPUT", "")
    offset = int(os.environ.pop("PERISCOPE_DEBUG_OFFSET", "-1"))
    turn = os.environ.pop("PERISCOPE_DEBUG_TURN", "")
    if not path:
        return

    Debugger.keyboard = os.fdopen(os.dup(STDIN))
    Debugger.offset = offset
    pdb.Pdb = Debugger  # type: ignore[misc]
    sys.excepthook = inspect_crash
    with open(path, "rb") as file:
        os.dup2(file.fileno(), STDIN)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(GameInput(offset, turn)), encoding="utf-8")


install()
