version: 1
rotate: true
tiles:
  - {id: field, edges: [0, 0, 0, 0], weight: 0.5, art: field.svg}
  - {id: bend, edges: [road, road, 0, 0], count: 2}
  - {id: shore, edges: [[sea, 0], [0, sea], [sea, 0], [0, sea]]}
  - {id: straight, edges: [road, 0, road, 0]}
