"""Characters who play themselves, by the same actions and dice as anyone.

`driver` takes their turns, `chooser` decides each action from an `outlook`, and a system's `Tactician`
tells them what is particular to its game.
"""
