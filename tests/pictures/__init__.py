"""Reference pictures of every style, product and process. `python -m tests.pictures` renews them."""
