"""Progress on a terminal, and in a log."""

import sys
import time

from vouch.core.progress import count_nodes, say, ticking


def on_screen(written):
    """What is left of each line, once later text has been written over it."""
    lines = []
    for line in written.split("\n"):
        shown = ""
        for part in line.split("\r"):
            shown = part + shown[len(part) :]
        lines.append(shown.rstrip())
    return lines


def test_a_terminal_shows_a_long_step_running_and_keeps_only_its_name(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    with ticking():
        say("Building")
        count_nodes(7, 8)
        time.sleep(1.3)
        count_nodes(7, 8)
        say("Done")

    printed = capsys.readouterr()
    assert "7 of 8 models and checks, 1 s" in printed.err
    assert (printed.out, on_screen(printed.err)) == ("", ["Building", "Done", ""])


def test_a_log_gets_a_plain_line_for_each_quarter(capsys):
    with ticking():
        for index in range(1, 9):
            count_nodes(index, 8)

    assert capsys.readouterr().err == "".join(
        f"  {n} of 8 models and checks\n" for n in (2, 4, 6, 8)
    )
