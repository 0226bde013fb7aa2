import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support import ROOT

# Thirteen pigeons do not fit twelve holes, which takes a SAT solver hours to prove.
PIGEONS = """
import signal, threading, time
from tileart.runtime.feedback import Deadline
from tileart.solvers.sat import Sat

def search():
    with Sat() as sat:
        pigeons = [sat.variables(12) for _ in range(13)]
        for holes in pigeons:
            sat.any_of(holes)
        for hole in zip(*pigeons):
            sat.at_most_one(hole)
        print("ready", flush=True)
        sat.solve(Deadline(60), "searching")

def wait():
    print("ready", flush=True)
    time.sleep(60)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=time.sleep, args=(60,), daemon=True).start()  # a notebook has other threads
for step in (search, wait, search):
    try:
        step()
    except KeyboardInterrupt:
        print("interrupted", flush=True)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_works_again_after_it_has_stopped_a_search():
    with subprocess.Popen([sys.executable, "-c", PIGEONS], cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        for _ in range(3):
            assert child.stdout.readline() == "ready\n"
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert child.stdout.readline() == "interrupted\n"
    assert child.returncode == 0
