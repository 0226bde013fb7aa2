# Rivers, roads and meadows. Edges are north, east, south, west; 0 is meadow, so a closed border is all grass.
# In every drawing a river or road crosses the middle of a side, squarely and at the same width.
version: 1
rotate: true
tiles:
  - {id: meadow, edges: [0, 0, 0, 0], art: countryside/meadow.svg}
  - {id: wood, edges: [0, 0, 0, 0], weight: 2, art: countryside/wood.svg}
  - {id: fields, edges: [0, 0, 0, 0], weight: 0.7, art: countryside/fields.svg}
  - {id: river, edges: [river, 0, river, 0], weight: 2, art: countryside/river.svg}
  - {id: meander, edges: [river, river, 0, 0], weight: 3, art: countryside/meander.svg}
  - {id: lake, edges: [river, 0, 0, 0], weight: 0.15, art: countryside/lake.svg}
  - {id: lane, edges: [road, 0, road, 0], art: countryside/lane.svg}
  - {id: bend, edges: [road, road, 0, 0], art: countryside/bend.svg}
  - {id: village, edges: [0, road, road, road], weight: 0.7, art: countryside/village.svg}
  - {id: farm, edges: [road, 0, 0, 0], weight: 0.2, art: countryside/farm.svg}
  - {id: bridge, edges: [river, road, river, road], weight: 2, art: countryside/bridge.svg}
  - {id: riverside, edges: [river, river, road, road], art: countryside/riverside.svg}
