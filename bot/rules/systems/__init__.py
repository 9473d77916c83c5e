"""One package for each rules system. They never import each other."""
