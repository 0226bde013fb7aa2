"""Edge matching with a limited stock: each tile is laid at most as often as the set holds it."""
