# A maze whose route spells a word.
seed: 3
generator: {reveal: {text: WOW}}
product: {kind: handout}
