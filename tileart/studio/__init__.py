"""The studio: a local page over the same pipeline as the command line.

The page (`static/`) asks for everything by calling `tasks/`. A call is checked by `guard.py`, answered by `server.py`
and carried out by `running.py`, in one of the processes of `workers.py` if it may be slow.
"""
