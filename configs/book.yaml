# The inside of a 6 × 9 inch puzzle book, with mirrored margins and keys at the back.
seed: 3
product:
  kind: handout
  book: 6x9in                 # or {trim: 6x9in, pages: 120} if you will add pages
  title: ""                   # no heading on each page
  instructions: ""
  count: 24
  difficulty: easy..expert
  answers_per_page: 4
