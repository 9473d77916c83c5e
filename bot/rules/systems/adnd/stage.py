"""The deeds of a timeline: moving, closing in, aid and blows, each under its segment's heading."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby

from msgspec.structs import replace

from bot.rules.model.scene import Zone
from bot.rules.perks.playing import trigger
from bot.rules.rulings import conditions
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import cover, turns, ways
from bot.rules.systems.adnd.blows import Blow, blow_of, perks_behind
from bot.rules.systems.adnd.conditions import PRONE, can_act, hindrance, shed
from bot.rules.systems.adnd.plans import Aid, Aimed, Attack, Melee, Plan, Prepare, Shot, Spent
from bot.rules.systems.adnd.rolls import Swing
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of


class Stage:
    def __init__(self, scene: Scene, table: Table, feet: dict[int, int]) -> None:
        """`feet` is how far each character, by id, can still go this round."""
        self.scene, self.table, self._feet = scene, table, feet
        self._heading = ""
        self._headed: set[bool] = set()

    # Headings

    def open(self, heading: str, *, shown: bool = False) -> None:
        if heading != self._heading:
            self._heading, self._headed = heading, {False} if shown else set()

    @contextmanager
    def cue(self, *involved: Hero | None) -> Iterator[None]:
        """A segment is headed only once something happens in it, and in secret if that is secret."""
        secret = any(who and who.hidden for who in involved)
        with self.table.in_secret() if secret else nullcontext():
            if not self._headed & {secret, False}:
                self._headed.add(secret)
                self.table.title(self._heading)
            yield

    # Getting about

    def rouse(self, side: list[Hero]) -> None:
        """As a side's turn comes, the helpless lose what they declared and the prone get up."""
        for who in filter(in_the_fight, side):
            if condition := hindrance(who):
                if who.sheet.deed or who.sheet.declared_move:
                    who.sheet.abandon()
                    with self.cue(who):
                        self.table.note(f"{who} is {condition}, and does nothing.")
            elif conditions.has(who, PRONE):
                shed(who, PRONE)
                with self.cue(who):
                    self.table.note(f"{who} gets up.")

    def move(self, side: list[Hero]) -> None:
        for who in filter(can_act, side):
            if (move := who.sheet.declared_move) and (end := ways.destination(self.scene, move)):
                who.sheet.drop_move()
                legs = ways.route(self.scene, place_of(who), end)
                with self.cue(who):
                    if ways.length(legs) > self._feet.get(who.id, 0):
                        self.table.say(f"{who} stays put: {ways.named(end)} is now too far.")
                    else:
                        self._walk(who, legs, move.modifier)

    def close(self, side: list[Hero], kind: type[Aimed], *, final: bool = False) -> list[Hero]:
        """Bring those with such a deed to their targets, on what is left of half their movement."""
        near = []
        for who in filter(can_act, side):
            if not (isinstance(deed := who.sheet.deed, kind) and (target := self._target(who, deed))):
                continue
            if final and not self._can_reach(who, target):
                target = self._switch(who, deed) or target
            if self._can_reach(who, target):
                near.append(who)
                if legs := ways.route(self.scene, place_of(who), place_of(target)):
                    with self.cue(who, target):
                        self._walk(who, legs)
            elif final:
                self._give_up(who, target, f"{who} cannot reach {target}.")
        return near

    def _can_reach(self, who: Hero, target: Hero) -> bool:
        return ways.can_walk(self.scene, place_of(who), place_of(target), self._feet.get(who.id, 0))

    def _walk(self, who: Hero, legs: list[ways.Leg], modifier: int = 0) -> None:
        self._feet[who.id] = self._feet.get(who.id, 0) - ways.length(legs)
        ways.travel(self.scene, self.table, who, legs, modifier)

    # Chores

    def chores(self, side: list[Hero]) -> None:
        for who in self.close(side, Aid, final=True):
            if isinstance(deed := who.sheet.deed, Aid) and (patient := self._target(who, deed)):
                patient.sheet.aided = True
                with self.cue(who, patient):
                    self.table.say(f"{who} stops {patient}'s bleeding, at {patient.sheet.hp} hp.")
        for who in filter(can_act, side):
            if isinstance(who.sheet.deed, Prepare):
                who.sheet.prepared_in = self.scene.round
                with self.cue(who):
                    self.table.say(f"{who} readies a shot for next round.")
            if isinstance(who.sheet.deed, Aid | Prepare | Spent):
                who.sheet.drop_deed()

    # Blows

    def shoot(self, shooters: list[Hero], *, together: bool = False) -> None:
        """Ruling: with no winner, a segment's missiles are all in the air before any lands."""
        blows = filter(None, map(self._blow, shooters))
        for blow in list(blows) if together else blows:
            if blow.by and blow.weapon.slow:
                blow.by.sheet.shot_in = self.scene.round
                blow.by.sheet.drop_deed()
            self.strike(blow)

    def fight(self, fighters: list[Hero]) -> None:
        """Someone's attacks all come at once, so each is rolled even if an earlier one fells their foe."""
        for who in fighters:
            for blow in self._routine(who):
                self.strike(blow)

    def fight_tied(self, fighters: list[Hero]) -> None:
        """Every d20 is thrown, and then the hits land from the highest raw roll down."""
        hits: list[tuple[Swing, Hero, Blow]] = []
        for who in fighters:
            for blow in self._routine(who):
                with self.cue(who, blow.target):
                    if (swing := blow.swing(self.table)).hit:
                        hits.append((swing, who, blow))
        hits.sort(key=lambda hit: -hit[0].raw)
        begun: set[int] = set()
        for raw, equals in groupby(hits, key=lambda hit: hit[0].raw):
            fallen = {who.id for who in self.scene.characters if not in_the_fight(who)}
            for _, who, blow in equals:
                with self.cue(who, blow.target):
                    if who.id in fallen:
                        self.table.say(f"{who}'s {raw} comes too late.")
                    elif blow.target.id not in fallen or who.id in begun:
                        begun.add(who.id)
                        self.table.note(f"{who}'s {raw or 'blow'} lands.")
                        self._land(blow)

    def strike(self, blow: Blow) -> None:
        with self.cue(blow.by, blow.target):
            if blow.swing(self.table).hit:
                self._land(blow)

    def _land(self, blow: Blow) -> None:
        blow.land(self.table)
        if blow.by and in_the_fight(blow.target):
            held = perks_behind(self.scene, blow.by, blow.weapon)
            trigger(self.scene, self.table, held, "hit", blow.target, blow.by)

    def _routine(self, who: Hero) -> list[Blow]:
        """All of someone's melee attacks for a round. Their foe may have fallen since they closed."""
        if not (self.close([who], Melee, final=True) and (blow := self._blow(who))):
            return []
        sheet, attacks = who.sheet, who.sheet.attacks
        sheet.extra_attack = sheet.attacks_in_two_rounds % 2 == 1 and not sheet.extra_attack
        return [blow.numbered(index) for index in range(attacks)]

    def _blow(self, who: Hero) -> Blow | None:
        if can_act(who) and isinstance(deed := who.sheet.deed, Attack) and (foe := self._target(who, deed)):
            waits = isinstance(deed, Shot) and deed.minds_walls and not cover.can_see(self.scene, who, foe)
            return None if waits else blow_of(self.scene, who, foe, deed)
        return None

    # Targets

    def _target(self, who: Hero, deed: Aimed) -> Hero | None:
        """Ruling: a deed is lost with its target, but for an attack that may take the next foe."""
        if not (target := self.scene.character(deed.target)):
            return None
        if target.zone is Zone.GONE or self._is_screened(who, deed, target):
            why = f"{who} has lost sight of {target}."
        elif isinstance(deed, Aid) and not target.sheet.bleeding:
            why = f"{who} can do nothing more for {target}."
        elif isinstance(deed, Attack) and not in_the_fight(target):
            why = f"{who} holds off: {target} {'is already down' if target.sheet.down else 'has given up'}."
        else:
            return target
        if not (other := self._switch(who, deed)):
            self._give_up(who, target, why)
        return other

    def _is_screened(self, who: Hero, deed: Aimed, target: Hero) -> bool:
        """A shooter who has yet to move may still come into sight."""
        aimed = isinstance(deed, Shot) and deed.minds_walls and not who.sheet.declared_move
        return aimed and not cover.can_see(self.scene, who, target)

    def _switch(self, who: Hero, deed: Aimed) -> Hero | None:
        if not (isinstance(deed, Melee | Shot) and deed.switch):
            return None
        if isinstance(deed, Melee):
            foes = [foe for foe in turns.foes(who, self.scene.seen()) if self._can_reach(who, foe)]
        elif deed.minds_walls:
            foes = turns.foes_in_sight(self.scene, who)
        else:
            foes = turns.foes(who, self.scene.seen())
        if not foes:
            return None
        foe = turns.likeliest(self.scene, who, foes)
        who.sheet.plan = Plan(who.sheet.declared_move, replace(deed, target=foe.id))
        with self.cue(who):
            self.table.note(f"{who} turns on {foe}.")
        return foe

    def _give_up(self, who: Hero, target: Hero, why: str) -> None:
        who.sheet.drop_deed()
        with self.cue(who, target):
            self.table.note(why)
