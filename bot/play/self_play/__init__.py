"""Running the characters that play themselves: when they move, and the tasks that move them."""
