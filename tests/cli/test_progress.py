import threading

from tileart.cli import console
from tileart.runtime.feedback import progress


def test_a_long_step_shows_although_it_reported_too_early(monkeypatch):
    lines, shown, clock = [], threading.Event(), [0.0]
    monkeypatch.setattr(console.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(console, "_print", lambda line, stream: (lines.append(line), shown.set()))
    with console.reporting(watched=True):
        progress("laying out")
        assert not lines
        clock[0] = 3
        assert shown.wait(60)
    assert lines == ["laying out…"]


def test_a_short_step_does_not_hide_how_far_the_job_has_come(monkeypatch, capsys):
    clock = [0.0]
    monkeypatch.setattr(console.time, "monotonic", lambda: clock[0])
    with console.reporting():
        for clock[0], task, share in ((1.5, "making mazes", 0.25), (2.1, "carving", None), (9, "carving", None)):
            progress(task, share)
    assert capsys.readouterr().err == "making mazes… 25%\ncarving…\n"
