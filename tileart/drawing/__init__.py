"""The drawing model that styles and products write and formats read."""
