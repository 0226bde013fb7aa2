# One plant, grown to fill its page.
seed: 8
style: vine
product: {title: TREE OF LIFE}
page: {margin: 28mm}
