"""What counting packings and counting edge puzzles share: the walk, the memo of sub-counts, and the threads."""
