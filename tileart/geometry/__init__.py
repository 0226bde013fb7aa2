"""Lengths, paths, the shapes of cells and the lattices that they form. Nothing here knows of tiles or colours."""
