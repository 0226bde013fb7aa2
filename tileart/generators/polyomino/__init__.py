"""Packing a region with polyominoes."""
