"""Mazes, from whatever path tiles the set has."""
