# A week for a class of seven-year-olds in three groups: a word and a maths maze each day, with the teacher's keys.
seed: 1
product:
  kind: handout
  age: 7
  names: {Ada: Stretch, Bruno: Core, Chiyo: Support, Dev: Core, Elif: Support, Femi: Stretch}  # or a spreadsheet
  levels: {Support: 1.5, Core: 3, Stretch: 4.5}
  hide: levels
  days: [Monday, Tuesday, Wednesday, Thursday, Friday]
  collate: false  # a pile for each sheet, and not a booklet for each pupil
  answers: separate
  lesson:
    spell: [because, friend, people, water, school]
    clues: {because: It gives a reason., friend: Someone you like to play with., people: More than one person.,
            water: You drink it., school: Where you go to learn.}
    multiples: [2, 5, 3]
    sequence: [3, 6, 9, ...]
    quiz: [[6 × 2, 12], [4 × 5, 20], [3 × 3, 9], [7 × 5, 35], [6 × 3, 18]]  # or a spreadsheet
  groups:
    Support:
      spell: [ship, rain, fish, book, tree]
      clues: {ship: A big boat., rain: It falls from a cloud., fish: It swims., book: You read it., tree: It has leaves.}
      multiples: [2, 10, 5]
      sequence: [2, 4, 6, ...]
      quiz: [[2 × 2, 4], [3 × 10, 30], [2 × 5, 10], [4 × 2, 8]]
    Stretch:
      spell: [beautiful, climb, island, library, heart]
      clues: {beautiful: Lovely to look at., climb: To go up a ladder., island: Land with sea all round it.,
              library: Where you borrow books., heart: It pumps your blood.}
      multiples: [3, 4, 8]
      sequence: [1, 5, 9, ...]
      quiz: [[7 × 3, 21], [6 × 4, 24], [5 × 8, 40], [9 × 4, 36], [7 × 8, 56], [9 × 3, 27]]
