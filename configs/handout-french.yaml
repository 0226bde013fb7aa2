# A handout in another language, with bridges, and the keys in a file of their own.
seed: 2
generator: {method: maze, weave: true}
product:
  kind: handout
  count: 4
  per_page: 4
  difficulty: medium
  answers: separate
  title: Dessus, dessous
  instructions: Relie l’entrée à la sortie. Tu peux passer sous les ponts.
  words:                      # an empty word, "", is left out
    name: Prénom
    maze: Labyrinthe
    answers: Solutions
    medium: Moyen
    start: Départ
    finish: Arrivée
