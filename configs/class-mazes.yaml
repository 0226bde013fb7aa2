# A maze for each pupil in a class list, in the shape of their own name.
seed: 2
grid: {mask: {text: "{name}"}}
product:
  kind: handout
  names: assets/class.csv     # or a list: [Ada, Bruno, Chiyo]
  title: "{name}’s maze"
  hide: [levels, codes]       # the key still has them
