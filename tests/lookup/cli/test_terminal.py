"""Real processes: terminals and signals."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.helpers import FOUR_DEALS, run_python

pty = pytest.importorskip("pty")
HANDRANK = [sys.executable, "-m", "lookup"]
SHOWDOWN = [*HANDRANK, "showdown", "Ah 2c", "Ks Kd", "--board", "Ad 9s 8h 4c 3d"]


def hear_ctrl_c():
    """A shell tells its background jobs to ignore it, and their children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def on_terminal(command, stream, environment=None, **options):
    screen, device = pty.openpty()
    settings = {"TERM": "xterm", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8"} | (environment or {})
    with subprocess.Popen(
        command, preexec_fn=hear_ctrl_c, env=os.environ | settings, **{stream: device}, **options
    ) as child:
        os.close(device)
        try:
            yield child, screen
        finally:
            child.kill()
            os.close(screen)


def read_all(screen):
    data = b""
    with suppress(OSError):
        while piece := os.read(screen, 4096):
            data += piece
    return data.decode()


def test_cards_on_a_terminal():
    with on_terminal(SHOWDOWN, "stdout") as (_, screen):
        text = read_all(screen)
    assert "\x1b[1;31mA♥" in text  # red, and bold since it plays
    assert "\x1b[2;32m2♣" in text


@pytest.mark.parametrize(
    "setting", [{"NO_COLOR": "1"}, {"PYTHONIOENCODING": "ascii"}, {"TERM": "dumb"}]
)
def test_plain_text_where_asked_or_needed(setting):
    piped = run_python(*SHOWDOWN[1:]).out
    assert piped.isascii()
    assert "\x1b" not in piped
    with on_terminal(SHOWDOWN, "stdout", setting) as (_, screen):
        assert read_all(screen).replace("\r\n", "\n") == piped


@pytest.mark.once
def test_progress_shows_and_ctrl_c_stops_an_endless_count():
    command = [*HANDRANK, "equity", "random", "random", "random", "--exact"]
    with on_terminal(command, "stderr", stdout=subprocess.PIPE) as (child, screen):
        assert re.search(rb"equity: \[.{20}\] \d%", os.read(screen, 4096))
        child.send_signal(signal.SIGINT)
        assert "Traceback" not in read_all(screen)
        assert (child.wait(), child.stdout.read()) == (130, b"")


def test_progress_shows_and_ctrl_c_stops_an_endless_file():
    with (
        subprocess.Popen(["yes", FOUR_DEALS[0]], stdout=subprocess.PIPE) as deals,
        on_terminal([*HANDRANK, "poker"], "stderr", stdin=deals.stdout) as (child, screen),
    ):
        assert b" lines" in os.read(screen, 4096)
        child.send_signal(signal.SIGINT)
        assert child.wait() == 130


def test_ctrl_c_stops_long_equities():
    code = (
        "import signal; from lookup import poker; game = poker.game('holdem', wild='2'); "
        "signal.signal(signal.SIGALRM, signal.default_int_handler); signal.alarm(1); "
        "game.equities('random', 'AhKd,QsJs')"
    )
    assert run_python("-c", code, timeout=60).err.endswith("KeyboardInterrupt\n")


def test_the_generator_shows_progress(tmp_path):
    command = [sys.executable, "-m", "tablegen", "build", "421", "--out", tmp_path]
    with on_terminal(command, "stderr", stdout=subprocess.DEVNULL) as (_, screen):
        assert "421: hashing" in read_all(screen)
