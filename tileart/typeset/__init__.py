"""Setting type and pictures on pages."""
