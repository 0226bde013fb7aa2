"""Font files, and the glyphs that spell a line of text in any script. Nothing here knows of pages."""
