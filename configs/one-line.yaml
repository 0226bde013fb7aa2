# A picture drawn as one unbroken line, which crowds where the ink should be. Put a photograph of your own in `density`.
# Add `output: {plotter: true}` and it is a single stroke of the pen.
seed: 1
generator: {method: labyrinth, density: assets/moon.png}
style: {palette: midnight, width: 0.7}
page: A4
