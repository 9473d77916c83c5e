"""Plays every declaration out: any segments of surprise, then initiative and the round's ten segments."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import groupby

from bot.rules.model.scene import Zone
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import ways
from bot.rules.systems.adnd.blows import Blow, blow_of
from bot.rules.systems.adnd.plans import SEGMENTS, Aid, Aimed, Attack, Melee, Other, Prepare, Shot
from bot.rules.systems.adnd.rolls import Swing
from bot.rules.systems.adnd.sides import camps
from bot.rules.systems.adnd.state import Hero, Scene, surprised
from bot.rules.systems.adnd.timing import own_segments, roll_initiative
from bot.rules.systems.adnd.turns import can_walk_to, heading_for
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of


def declarers(scene: Scene) -> list[Hero]:
    return [who for who in scene.characters if who.sheet.plan and in_the_fight(who)]


def play(scene: Scene, table: Table) -> None:
    """If only the hidden have declared, nobody else learns that anything was played."""
    public = not all(who.hidden for who in declarers(scene))
    with nullcontext() if public else table.in_secret():
        _Timeline(scene, table).play()
    if public:
        scene.state.met = scene.state.resolved = True


def rehearse(scene: Scene, table: Table, who: Hero) -> None:
    """For a forecast: play one declaration alone, as far as its first blow.

    A foe who is out of reach but has declared to come nearer is taken to have come.
    """
    if isinstance(deed := who.sheet.deed, Melee) and (foe := scene.character(deed.target)):
        if not can_walk_to(scene, who, place_of(foe)):
            foe.car, foe.zone = heading_for(scene, who)
    for other in scene.characters:
        if other is not who:
            other.sheet.plan = None
    with suppress(_Struck):
        _Rehearsal(scene, table, who).play()


class _Timeline:
    def __init__(self, scene: Scene, table: Table) -> None:
        self._scene, self._table = scene, table
        self._cast = {who.id: who for who in scene.characters}
        self._feet = {who.id: who.sheet.feet // (2 if who.sheet.deed else 1) for who in scene.characters}
        self._ready = {who.id for who in scene.characters if who.sheet.prepared}
        self._heading = ""
        self._headed: set[bool] = set()

    def play(self) -> None:
        scene = self._scene
        fighting = self._sides_standing()
        for who in declarers(scene):
            who.sheet.prepared_in = None
        if scene.state.surprise:
            self._surprise(scene.state.surprise.segments)
            scene.state.surprise = None
        self._round()
        for who in scene.characters:
            who.sheet.plan = None
        for side in fighting:
            if side not in self._sides_standing():
                self._table.say(f"{side}: nobody is left standing.")

    def _surprise(self, segments: int) -> None:
        """Ruling: the ambushers move at once, and their missiles keep the timing of a round's start."""
        ambushers = [who for who in self._scene.characters if not surprised(self._scene, who)]
        fired: set[int] = set()
        for segment in range(1, segments + 1):
            self._open(f"Surprise, segment {segment}")
            self._move(ambushers)
            fighters = self._close(ambushers, Melee)
            shooters = self._shooters(ambushers, segment, acts_on=1)
            fired.update(who.id for who in shooters)
            self._shoot(shooters)
            self._fight(fighters)
        self._ready -= fired

    def _round(self) -> None:
        first, second = self._initiative()
        tied = first == second
        sides = zip((first, second), camps(self._scene), strict=True)
        turns = [(first, self._scene.characters)] if tied else sorted(sides, key=lambda turn: turn[0])
        waiting: list[Hero] = []
        for segment in range(1, SEGMENTS + 1):
            self._open(f"Segment {segment}")
            for acts_on, side in turns:
                fighters = []
                if segment == acts_on:
                    fighters = self._advance(side, waiting, last=acts_on == turns[-1][0])
                    waiting = [who for who in side if who not in fighters]
                self._shoot(self._shooters(side, segment, acts_on), together=tied)
                (self._fight_tied if tied else self._fight)(fighters)
                self._other(side, segment, acts_on)

    def _initiative(self) -> tuple[int, int]:
        return roll_initiative(self._scene, self._table)

    def _advance(self, side: list[Hero], waiting: list[Hero], *, last: bool) -> list[Hero]:
        """A side moves and does its chores. Gives those of it who are then within reach of their foe.

        Ruling: a winner whose foe was out of reach waits, and still strikes first if that foe comes.
        """
        self._move(side)
        fighters = self._close(side, Melee)
        self._fight(self._close(waiting, Melee, final=True))
        self._aid(side)
        self._prepare(side)
        return self._close(side, Melee, final=True) if last else fighters

    def _move(self, side: list[Hero]) -> None:
        for who in filter(in_the_fight, side):
            if (move := who.sheet.declared_move) and (end := ways.destination(self._scene, move)):
                who.sheet.drop_move()
                legs = ways.route(self._scene, place_of(who), end)
                with self._cue(who):
                    if ways.length(legs) > self._feet[who.id]:
                        self._table.say(f"{who} stays put: {ways.named(end)} is now too far.")
                    else:
                        self._walk(who, legs, move.modifier)

    def _close(self, side: list[Hero], kind: type[Aimed], *, final: bool = False) -> list[Hero]:
        """Bring those with such a deed to their targets, on what is left of half their movement."""
        near = []
        for who in filter(in_the_fight, side):
            if not (isinstance(deed := who.sheet.deed, kind) and (target := self._target(who, deed))):
                continue
            legs = ways.route(self._scene, place_of(who), place_of(target))
            if ways.walkable(legs, self._feet[who.id]):
                near.append(who)
                if legs:
                    with self._cue(who, target):
                        self._walk(who, legs)
            elif final:
                self._give_up(who, target, f"{who} cannot reach {target}.")
        return near

    def _walk(self, who: Hero, legs: list[ways.Leg], modifier: int = 0) -> None:
        self._feet[who.id] -= ways.length(legs)
        ways.travel(self._scene, self._table, who, legs, modifier)

    def _aid(self, side: list[Hero]) -> None:
        for who in self._close(side, Aid, final=True):
            if isinstance(deed := who.sheet.deed, Aid) and (patient := self._target(who, deed)):
                patient.sheet.aided = True
                with self._cue(who, patient):
                    self._table.say(f"{who} stops {patient}'s bleeding, at {patient.sheet.hp} hp.")

    def _prepare(self, side: list[Hero]) -> None:
        for who in filter(in_the_fight, side):
            if isinstance(who.sheet.deed, Prepare):
                who.sheet.prepared_in = self._scene.round
                with self._cue(who):
                    self._table.say(f"{who} readies a shot for next round.")

    def _other(self, side: list[Hero], segment: int, acts_on: int) -> None:
        for who in filter(in_the_fight, side):
            if isinstance(deed := who.sheet.deed, Other) and segment == (deed.segment or acts_on):
                with self._cue(who):
                    self._table.say(f"{who}, for the GM to judge: {deed.what}")

    def _shooters(self, side: list[Hero], segment: int, acts_on: int) -> list[Hero]:
        return [
            who
            for who in side
            if isinstance(shot := who.sheet.deed, Shot)
            and segment in (own_segments(shot, prepared=who.id in self._ready) or [acts_on])
        ]

    def _shoot(self, shooters: list[Hero], *, together: bool = False) -> None:
        """Ruling: with no winner, a segment's missiles are all in the air before any lands."""
        blows = filter(None, map(self._blow, shooters))
        for blow in list(blows) if together else blows:
            if in_the_fight(blow.target):
                self._strike(blow)

    def _fight(self, fighters: list[Hero]) -> None:
        for who in fighters:
            for blow in self._routine(who):
                if in_the_fight(blow.target):
                    self._strike(blow)

    def _fight_tied(self, fighters: list[Hero]) -> None:
        """Every d20 is thrown, and then the hits land from the highest raw roll down."""
        hits: list[tuple[Swing, Hero, Blow]] = []
        for who in fighters:
            for blow in self._routine(who):
                with self._cue(who, blow.target):
                    if (swing := blow.swing(self._table)).hit:
                        hits.append((swing, who, blow))
        hits.sort(key=lambda hit: -hit[0].raw)
        for raw, equals in groupby(hits, key=lambda hit: hit[0].raw):
            fallen = {who.id for who in self._scene.characters if not in_the_fight(who)}
            for _, who, blow in equals:
                with self._cue(who, blow.target):
                    if who.id in fallen:
                        self._table.say(f"{who}'s {raw} comes too late.")
                    elif blow.target.id not in fallen:
                        self._table.note(f"{who}'s {raw} lands.")
                        blow.land(self._table)

    def _routine(self, who: Hero) -> list[Blow]:
        """All of someone's melee attacks for a round."""
        if not (blow := self._blow(who)):
            return []
        sheet, attacks = who.sheet, who.sheet.attacks
        sheet.extra_attack = sheet.attacks_in_two_rounds % 2 == 1 and not sheet.extra_attack
        return [blow] * attacks

    def _blow(self, who: Hero) -> Blow | None:
        if (
            in_the_fight(who)
            and isinstance(deed := who.sheet.deed, Attack)
            and (foe := self._target(who, deed))
        ):
            return blow_of(self._scene, who, foe, deed)
        return None

    def _strike(self, blow: Blow) -> None:
        with self._cue(blow.by, blow.target):
            blow.strike(self._table)
        if blow.by and not in_the_fight(blow.target):
            blow.by.sheet.drop_deed()

    def _target(self, who: Hero, deed: Aimed) -> Hero | None:
        """Ruling: a deed is lost with its target."""
        target = self._cast[deed.target]
        if target.zone is Zone.GONE:
            self._give_up(who, target, f"{who} has lost sight of {target}.")
        elif isinstance(deed, Aid) and not target.sheet.bleeding:
            self._give_up(who, target, f"{who} can do nothing more for {target}.")
        elif isinstance(deed, Attack) and target.sheet.down:
            self._give_up(who, target, f"{who} holds off: {target} is already down.")
        else:
            return target
        return None

    def _give_up(self, who: Hero, target: Hero, why: str) -> None:
        who.sheet.drop_deed()
        with self._cue(who, target):
            self._table.note(why)

    def _sides_standing(self) -> list[str]:
        return list(dict.fromkeys(who.side for who in self._scene.seen() if in_the_fight(who)))

    def _open(self, heading: str) -> None:
        self._heading, self._headed = heading, set()

    @contextmanager
    def _cue(self, *involved: Hero | None) -> Iterator[None]:
        """A segment is headed only once something happens in it, and in secret if that is secret."""
        secret = any(who and who.hidden for who in involved)
        with self._table.in_secret() if secret else nullcontext():
            if not self._headed & {secret, False}:
                self._headed.add(secret)
                self._table.title(self._heading)
            yield


class _Struck(Exception):
    """A rehearsal has reached its first blow."""


class _Rehearsal(_Timeline):
    def __init__(self, scene: Scene, table: Table, who: Hero) -> None:
        super().__init__(scene, table)
        self._who = who

    def _initiative(self) -> tuple[int, int]:
        """Alone, initiative matters only in whether a move comes before a missile that keeps its own time."""
        sheet = self._who.sheet
        if not (sheet.declared_move and isinstance(sheet.deed, Shot)):
            return 1, 2
        segment = self._table.roll(Dice(1, 6), "Initiative")
        return (segment, SEGMENTS) if self._who in camps(self._scene)[0] else (SEGMENTS, segment)

    def _strike(self, blow: Blow) -> None:
        blow.strike(self._table)
        raise _Struck
