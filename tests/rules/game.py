"""A scene played straight through the core, with no Discord and no database."""

from contextlib import contextmanager

from bot.rules.files.scenario import preset_scene
from bot.rules.files.validation import check_scene
from bot.rules.model.rulings import Ruling
from bot.rules.reports.view import board_of
from bot.rules.rulings.calls import check_calls
from bot.rules.runtime import engine
from bot.rules.runtime.actors import calls_for, cast, check_playable
from bot.rules.runtime.catalogue import playable
from bot.rules.runtime.menu import menu
from bot.rules.runtime.odds import odds
from bot.rules.runtime.table import Caller
from tests.dice import ScriptedDice

GM = Caller(1, gm=True, name="GM")
ANN = Caller(2, gm=False, name="Ann")
BEN = Caller(3, gm=False, name="Ben")


class Game:
    """Each method that plays takes `dice`: exactly the faces that it must throw, or None for any.

    game = Game(SYSTEM, speed=30)
    game.add("Ada", "Agility d8", by=ANN, zone="ground")
    told = game.do("flip", "Ada", car=3, dice=[7, 2, 5, 4])
    assert game["Ada"].zone == "side"
    """

    def __init__(self, system, preset="default", *, speed=None, seed=7, **options):
        self.system = system
        self.rng = ScriptedDice(seed)
        self.scene = preset_scene(system, preset, self.rng)
        self.result = engine.Result(self.scene)
        if speed is not None:
            self.do("gm speed", to=speed)
        for name, value in options.items():
            self.option(name.replace("_", "-"), value)

    def __getitem__(self, name):
        """The character as they are now. Every action replaces the scene, so do not keep one."""
        return next(who for who in self.scene.characters if who.name == name)

    @property
    def question(self):
        return self.result.pending and self.result.pending.question

    @property
    def board(self):
        return board_of(self.system, self.scene)

    def add(self, name, sheet="", *, by=GM, dice=None, **options):
        owner = {} if by.gm else {"owner": by.user}
        return self.do("character add", by=by, dice=dice, name=name, sheet=sheet, **owner, **options)

    def option(self, name, value):
        return self.do("gm option", name=name, value=str(value))

    def next_round(self, dice=None):
        return self.do("gm next", dice=dice)

    def do(self, action, who=None, /, *, by=GM, dice=None, **options):
        """Play an action, or a shared step such as "gm place", and give all that it said."""
        assert not self.question, f"a question is open: {self.question.prompt}"
        calls = self.calls(action, who, by, options)
        with self._scripted(dice):
            return self.keep(engine.run(self.system, self.scene, calls, by, self.rng))

    def check(self, who, trait="", *, against="", dice=None, **ruling):
        """`/scene check`, or with no trait `/scene effect`."""
        calls = check_calls(self.system, self.scene, who, Ruling(trait, **ruling), against=against)
        with self._scripted(dice):
            return self.keep(engine.run(self.system, self.scene, calls, GM, self.rng))

    def effect(self, who, effect, dice=None):
        return self.check(who, success=effect, dice=dice)

    def answer(self, key, dice=None):
        with self._scripted(dice):
            return self.keep(engine.resume(self.system, self.scene, self.result.pending, key, self.rng))

    def odds(self, action, who=None, /, *, by=GM, **options):
        return odds(self.system, self.scene, self.calls(action, who, by, options)[0], by)

    def menu(self, who=None, *, by=GM):
        """Each legal action's name, with the labels of its moves."""
        entries = menu(self.system, self.scene, by, who and self[who])
        return {moves[0].action.name: [move.label for move in moves] for moves in entries}

    def calls(self, name, who, by, options):
        action = engine.actions_by_name(self.system)[name]
        if action in playable(self.system):
            check_playable(self.scene, by, action)
        members = cast(self.system, self.scene, by, who, action.acts) if action.has_actor else []
        return calls_for(self.system, self.scene, by, action, members, options)

    @contextmanager
    def _scripted(self, dice):
        self.rng.faces.clear()
        self.rng.script(*dice or ())
        self.rng.strict = dice is not None
        yield
        assert not self.rng.faces, f"faces left unthrown: {list(self.rng.faces)}"

    def keep(self, result):
        self.result, self.scene = result, result.scene
        check_scene(self.system, self.scene)
        return "\n".join(line.text for line in result.lines)
