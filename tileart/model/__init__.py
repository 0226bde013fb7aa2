"""What tileart is about: tiles, the grids that they fill, and the layouts that result."""
