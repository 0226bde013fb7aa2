# An archipelago from the sixteen two-corner tiles.
seed: 1
tileset: corner16             # or blob47
style:
  name: islands
  finish: islands             # or caves, or contours
page: A3
