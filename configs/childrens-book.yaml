# A paperback of about 100 pages for ages 4 to 8, with its cover.
seed: 4
product:
  kind: book
  title: My Big Book of Mazes
  subtitle: Animals, rockets, letters and numbers
  author: The tileart project
  age: 4-8
