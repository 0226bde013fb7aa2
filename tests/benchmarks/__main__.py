"""Run the named groups, or all of them, and print a Markdown table for each."""

import argparse
import compileall
from pathlib import Path

import tileart
from tests.benchmarks import GROUPS
from tests.benchmarks.timing import machine, report

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of: {', '.join(GROUPS)}")
names = parser.parse_args().groups or list(GROUPS)
if unknown := [name for name in names if name not in GROUPS]:
    parser.error(f"there is no group '{unknown[0]}'. Choose from: {', '.join(GROUPS)}")
# Installing compiles a package, as it has the peers'. A checkout may not have been.
compileall.compile_dir(Path(tileart.__file__).parent, quiet=1)
print(machine())
for name in names:
    report(name, GROUPS[name]())
