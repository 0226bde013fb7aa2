"""A program that turns pickled arguments for resvg into pickled PNGs.

A drawing can make resvg abort or run for hours, and it does not heed Ctrl-C. So it gets a process of its own.
"""

import pickle
import sys
from contextlib import suppress

if __name__ == "__main__":
    import resvg_py

    drawings, options, seconds, memory = pickle.load(sys.stdin.buffer)
    with suppress(ImportError, ValueError, OSError):  # not every system has these limits
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    pngs = [bytes(resvg_py.svg_to_bytes(drawing, **options)) for drawing in drawings]
    pickle.dump(pngs, sys.stdout.buffer)
