"""A generator whose dice can be scripted."""

from collections import deque
from random import Random


class ScriptedDice(Random):
    """Gives the scripted faces in order. With none left it rolls at random, or if `strict` fails the test."""

    def __init__(self, seed=7, *, strict=False):
        super().__init__(seed)
        self.faces = deque()
        self.strict = strict

    def script(self, *faces):
        self.faces.extend(faces)

    def randint(self, a, b):
        if not self.faces:
            assert not self.strict, f"a d{b} was thrown beyond the script"
            return super().randint(a, b)
        face = self.faces.popleft()
        assert a == 1 <= face <= b, f"the script has a {face} for a d{b}"
        return face
