# A week of lessons for a class of seven-year-olds: five sheets for each pupil, and the keys in a file of their own.
seed: 1
product:
  kind: handout
  age: 7
  names: [Ada, Bruno, Chiyo]  # or a spreadsheet
  each: 5
  answers: separate
  lesson:
    spell: [because, friend]
    clues: {because: This word gives a reason., friend: This is someone you like to play with.}
    multiples: 5
    sequence: [3, 6, 9, ...]
    quiz: assets/quiz.csv
