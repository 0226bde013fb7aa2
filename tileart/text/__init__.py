"""Font files, and the glyphs that spell a line of text in any script. Nothing here knows of pages.

Start at `shaping.shape_line`, which turns a line into glyphs. It splits the line into runs of one `direction`, one of
the `scripts` and one of the `faces`, and has HarfBuzz shape each run. The faces come from the `font` setting, which
`options` reads. For a character that they all lack, `stand_ins` chooses among the fonts that are `installed`.
`names` fills a pupil's name into a title.
"""
