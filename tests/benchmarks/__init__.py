"""The benchmark command: `python -m tests.benchmarks [GROUP...]`. A new group is one module and one line here."""

from tests.benchmarks import everyday, mazes, packings, posters, scaling

GROUPS = {
    "everyday": everyday.measure,
    "mazes": mazes.measure,
    "packings": packings.measure,
    "posters": posters.measure,
    "scaling": scaling.measure,
}
