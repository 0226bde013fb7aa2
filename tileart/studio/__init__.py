"""The studio: a local page over the same pipeline as the command line."""
