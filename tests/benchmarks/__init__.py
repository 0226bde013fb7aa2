"""The benchmark command: `python -m tests.benchmarks [GROUP...]`. A new group is one module and one line here."""

from tests.benchmarks import mazes, packings, posters, scaling

GROUPS = {"mazes": mazes.measure, "packings": packings.measure, "posters": posters.measure, "scaling": scaling.measure}
