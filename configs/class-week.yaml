# A week of lessons for a class of seven-year-olds: two sheets a day for each pupil, at their table's level.
seed: 1
product:
  kind: handout
  age: 7
  names: {Ada: Stretch, Bruno: Core, Chiyo: Support, Dev: Core}  # or a spreadsheet
  levels: {Support: 1.5, Core: 3, Stretch: 4.5}
  hide: levels
  each: 10
  collate: false  # everyone's first sheet, then everyone's second
  answers: separate
  lesson:
    spell: [because, friend, people, water, school]
    clues:
      because: This word gives a reason.
      friend: This is someone you like to play with.
      people: This means more than one person.
      water: You drink it, and fish swim in it.
      school: This is where you go to learn.
    multiples: [2, 5, 10]
    sequence: [3, 6, 9, ...]
    quiz: assets/quiz.csv
