"""Slow work shows on a terminal, and nowhere else."""

import io
import sys
import threading

import pytest

from parwis._util import progress as shown
from parwis.jit import compiled


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.is_terminal, self.is_drawn_on = is_terminal, threading.Event()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        self.is_drawn_on.set()
        return super().write(text)


def screen(monkeypatch, is_terminal=True, delay=0):
    monkeypatch.setattr(sys, "stderr", Screen(is_terminal))
    monkeypatch.setattr(shown, "DELAY", delay)
    return sys.stderr


def test_slow_work_shows_and_is_then_wiped(monkeypatch):
    terminal = screen(monkeypatch)
    with shown.progress("reading"):
        terminal.is_drawn_on.wait(30)
    *drawn, wiped, _ = terminal.getvalue().split("\r")
    assert "reading [00:00]" in drawn
    assert wiped.isspace()


@pytest.mark.parametrize(("is_terminal", "delay"), [(False, 0), (True, 30)])
def test_quick_work_and_a_file_get_nothing(monkeypatch, is_terminal, delay):
    output = screen(monkeypatch, is_terminal, delay)
    with shown.progress("reading"):
        output.is_drawn_on.wait(0.1)
    assert output.getvalue() == ""


def test_compiling_shows(monkeypatch):
    terminal = screen(monkeypatch)
    assert compiled(eval("lambda x: x + 1"))(1) == 2  # with no source file, it is never cached
    assert "compiling" in terminal.getvalue()
