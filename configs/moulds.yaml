# Four press moulds that make any vine, and a cutter for the blanks, to 3D print.
seed: 4
tileset: vine4
style: vine
product:
  kind: sheet
  process: ceramic
  parts: [mould, cutter]
  tile_size: 95mm             # after firing
  thickness: 8mm              # after firing, without the raised vine
  depth: 1.5mm
  shrinkage: 12%
  grout: 3mm
