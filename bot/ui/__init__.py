"""Everything that Discord shows: posts, the board, menus and buttons."""
