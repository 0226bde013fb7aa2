# A finished paperback of 100 mazes, with its cover.
seed: 12
product:
  kind: book
  title: Wrong Turns
  subtitle: Mazes from a gentle stroll to hopelessly lost
  author: The tileart project
  trim: 8.5x11in
  paper: white                # or cream, which makes a thicker spine
  blurb: |
    Squares give way to honeycombs, rings and triangles. Paths duck under bridges, and walls bend into hearts and flowers.

    Each of these hundred mazes has exactly one way through, and every answer is in the back.
  chapters:
    - {title: First steps, count: 13, difficulty: 2..5, text: Wide paths and short wrong turns. Sharpen your pencil.}
    - {title: Honeycombs, count: 13, difficulty: 3..7, grid: {lattice: hex}, text: Six sides to every cell and not one straight wall.}
    - {title: Round and round, count: 15, difficulty: 4..9, grid: {lattice: round}, text: The centre is always in sight. That does not help.}
    - {title: Over and under, count: 13, difficulty: 4..8, generator: {weave: 0.6}, text: Now the paths cross without meeting.}
    - {title: Change of heart, count: 11, difficulty: 5..9, grid: {mask: heart}, text: Easy to enter and hard to leave.}
    - {title: Splinters, count: 13, difficulty: 5..9, grid: {lattice: triangle}, text: Every step is a turn.}
    - {title: Flower beds, count: 7, difficulty: 7..9, grid: {lattice: hex, mask: flower}, text: Six petals and a false trail in each.}
    - {title: Hopelessly lost, count: 15, difficulty: 8..10, text: The way that looks right seldom is.}
