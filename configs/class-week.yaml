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
    spell: [knee, knock, knife, write, wrong]
    clues: {knee: Where your leg bends., knock: To tap on a door., knife: It cuts your food.,
            write: To put words on paper., wrong: Not right.}
    multiples: [2, 5, 3]
    sequence: [3, 6, 9, ...]
    quiz: [[6 × 2, 12], [4 × 5, 20], [3 × 3, 9], [7 × 5, 35], [6 × 3, 18]]  # or a spreadsheet
  groups:
    Support:
      spell: [rain, tail, train, paint, snail]
      clues: {rain: It falls from a cloud., tail: A dog wags it., train: It runs on a track.,
              paint: It goes on a brush., snail: It is slow and has a shell.}
      multiples: [2, 10, 5]
      sequence: [2, 4, 6, ...]
      quiz: [[2 × 2, 4], [3 × 10, 30], [2 × 5, 10], [4 × 2, 8]]
    Stretch:
      spell: [station, fiction, motion, question, potion]
      clues: {station: Where trains stop., fiction: Made-up stories., motion: Another word for movement.,
              question: It needs an answer., potion: A magic drink.}
      multiples: [3, 4, 8]
      sequence: [1, 5, 9, ...]
      quiz: [[7 × 3, 21], [6 × 4, 24], [5 × 8, 40], [9 × 4, 36], [7 × 8, 56], [9 × 3, 27]]
