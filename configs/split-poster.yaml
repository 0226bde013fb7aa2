# An A2 maze from a home printer: A4 pages to glue together, and a map of them.
seed: 11
grid: {columns: 30}
generator: maze
style: pipes
product:
  title: THE LONG WAY ROUND
  split: {size: A4, overlap: 10mm}    # or just `split: letter`
page: A2                              # the size of the finished poster
