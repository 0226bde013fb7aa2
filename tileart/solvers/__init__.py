"""Searches that know edges and cells, but nothing of configs or pictures."""
