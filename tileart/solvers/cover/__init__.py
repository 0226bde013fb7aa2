"""Polyomino packing as exact cover."""
