"""A hero's rows, history and access, and the one way to change them."""
