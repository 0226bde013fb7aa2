# A class handout: twelve mazes that get harder, two to a page, with answer keys.
seed: 1
product:
  kind: handout
  title: Maze Monday
  count: 12
  per_page: 2                 # 1, 2, 4, 6, 9 or 12
  difficulty: easy..hard      # easy, medium, hard, expert, or a range
  answers: end                # end, separate or none
page: A4                      # or letter
