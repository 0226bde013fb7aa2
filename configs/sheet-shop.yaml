# Coasters for a print shop: bleed, crop marks, CMYK and a die line.
seed: 1
tileset: reduced10
style: {name: pipes, palette: lagoon}
product:
  kind: sheet
  process: shop
  tile_size: 90mm
  bleed: 3mm
  corner_radius: 6mm
  die_line: CutContour        # the spot colour's name; ask your shop for theirs
  cmyk: true
page: A3                      # leave this out for one tile to a page
