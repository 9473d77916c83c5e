"""Plays every declaration out: any segments of surprise, then initiative and the round's ten segments.

A deed is dropped from its plan once it is done, and the timeline's place is kept in `state.progress`. So it
can stop, for the GM's ruling or for a move that plays as a step of its own, and then go on.
"""

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from itertools import islice

from msgspec.structs import replace

from bot.rules.model.scene import Zone
from bot.rules.rulings import checks, conditions
from bot.rules.runtime.actions import step
from bot.rules.runtime.catalogue import actions_by_name
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import spells
from bot.rules.systems.adnd.blows import Blow
from bot.rules.systems.adnd.casting import at
from bot.rules.systems.adnd.conditions import SILENCED, can_act, hindrance
from bot.rules.systems.adnd.harm import spoil_spell
from bot.rules.systems.adnd.plans import SEGMENTS, Attempt, Cast, Melee, Other, Plan, Shot
from bot.rules.systems.adnd.sides import camps
from bot.rules.systems.adnd.stage import Stage
from bot.rules.systems.adnd.state import Awaited, Hero, Progress, Scene, surprised
from bot.rules.systems.adnd.timing import own_segments, roll_initiative
from bot.rules.systems.adnd.turns import can_walk_to, heading_for
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of

_Beat = Callable[[], bool | None]
"""One part of a segment. It gives True to stop the timeline, and is played again when that goes on."""
_ALREADY_ACTED = 0
"""The other side's segment in a rehearsal, so that nobody ties with it or waits for it."""


def declarers(scene: Scene) -> list[Hero]:
    """Everyone with something to play. A spell that has run on waits for the next round."""
    return [
        who for who in scene.characters if who.sheet.plan and in_the_fight(who) and not _runs_on(scene, who)
    ]


def play(scene: Scene, table: Table, *, ends_round: bool = False) -> None:
    """Start a timeline. If only the hidden have declared, nobody else learns that anything was played."""
    actors = declarers(scene)
    progress = _fresh(actors)
    progress.sides, progress.ends_round = _sides_standing(scene), ends_round
    progress.secret = all(who.hidden for who in actors)
    with table.in_secret() if progress.secret else nullcontext():
        _Timeline(Stage(scene, table, progress.feet), progress).start()


@step("Go on with the timeline", name="go-on")
def go_on(scene: Scene, table: Table) -> None:
    ruled, scene.state.awaited = scene.state.awaited, None
    if progress := scene.state.progress:
        with table.in_secret() if progress.secret else nullcontext():
            timeline = _Timeline(Stage(scene, table, progress.feet), progress)
            timeline.carry_on(headed=progress.headed and not ruled)


def rehearse(scene: Scene, table: Table, who: Hero) -> None:
    """For a forecast: play one declaration alone, as far as its first blow.

    A foe who is out of reach but has declared to come nearer is taken to have come.
    """
    foe = scene.character(deed.target) if isinstance(deed := who.sheet.deed, Melee) else None
    if foe and not can_walk_to(scene, who, place_of(foe)):
        foe.car, foe.zone = heading_for(scene, who)
    progress = _fresh([who])
    with suppress(_Struck):
        _Timeline(_FirstBlow(scene, table, progress.feet), progress).rehearse()


def _fresh(actors: list[Hero]) -> Progress:
    return Progress(
        feet={who.id: who.sheet.feet // (2 if who.sheet.deed else 1) for who in actors},
        ready=[who.id for who in actors if who.sheet.prepared],
    )


def _runs_on(scene: Scene, who: Hero) -> bool:
    return isinstance(deed := who.sheet.deed, Cast) and deed.round > scene.round


def _sides_standing(scene: Scene) -> list[str]:
    return list(dict.fromkeys(who.side for who in scene.seen() if in_the_fight(who)))


class _Timeline:
    def __init__(self, stage: Stage, progress: Progress) -> None:
        self._stage, self._progress = stage, progress
        self._scene, self._table = stage.scene, stage.table
        self._actors = [who for who in self._scene.characters if who.id in progress.feet]

    def start(self) -> None:
        self._open()
        self._progress.initiative = roll_initiative(self._scene, self._table)
        self.carry_on()

    def rehearse(self) -> None:
        """Play a lone attacker's segments, and none of the empty ones.

        Initiative matters only in whether a move comes before a missile that keeps its own time.
        """
        self._open()
        (who,) = self._actors
        racing = who.sheet.declared_move and isinstance(who.sheet.deed, Shot)
        acts_on = self._table.roll(Dice(1, 6), "Initiative") if racing else 1
        self._progress.initiative = acts_on, _ALREADY_ACTED
        for segment in sorted({acts_on, *self._flights(who, acts_on)}):
            self._act([who], segment, acts_on)

    def carry_on(self, *, headed: bool = False) -> None:
        progress = self._progress
        for segment, beat in islice(self._beats(), progress.beat, None):
            self._stage.open(f"Segment {segment}", shown=headed and segment == progress.segment)
            progress.segment = segment
            if beat():
                return
            progress.beat += 1
        self._finish()

    def _open(self) -> None:
        """All that comes before initiative."""
        state = self._scene.state
        state.progress, state.awaited = self._progress, None
        for who in self._actors:
            who.sheet.prepared_in = None
        if state.surprise:
            self._surprise(state.surprise.segments)
            state.surprise = None

    def _surprise(self, segments: int) -> None:
        """Ruling: the ambushers move at once, and their missiles and spells are timed from segment 1."""
        stage, ambushers = self._stage, [who for who in self._actors if not surprised(self._scene, who)]
        fired: set[int] = set()
        for segment in range(1, segments + 1):
            stage.open(f"Surprise, segment {segment}")
            self._land_spells([(1, ambushers)], segment)
            stage.move(ambushers)
            fighters = stage.close(ambushers, Melee)
            shooters = self._shooters(ambushers, segment, acts_on=1)
            fired.update(who.id for who in shooters)
            stage.shoot(shooters)
            stage.fight(fighters)
        self._progress.ready = [id for id in self._progress.ready if id not in fired]

    def _turns(self) -> list[tuple[int, list[Hero]]]:
        """Each side with the segment on which it acts, the winner first. On a tie they are one."""
        first, second = self._progress.initiative
        if first == second:
            return [(first, self._actors)]
        sides = ([who for who in camp if who.id in self._progress.feet] for camp in camps(self._scene))
        return sorted(zip((first, second), sides, strict=True), key=lambda turn: turn[0])

    def _beats(self) -> Iterator[tuple[int, _Beat]]:
        turns = self._turns()
        for segment in range(1, SEGMENTS + 1):
            yield segment, partial(self._land_spells, turns, segment)
            for acts_on, side in turns:
                yield segment, partial(self._act, side, segment, acts_on)
                yield segment, partial(self._call_on, side, segment, acts_on)

    def _act(self, side: list[Hero], segment: int, acts_on: int) -> None:
        first, second = self._progress.initiative
        fighters = self._advance(side, last=acts_on == max(first, second)) if segment == acts_on else []
        shooters = self._shooters(side, segment, acts_on)
        self._stage.shoot(shooters, together=first == second)
        if first == second:
            self._stage.fight_tied(fighters)
        else:
            self._stage.fight(fighters)
        finished = [who for who in shooters if segment == max(self._flights(who, acts_on), default=0)]
        for who in (*fighters, *finished):
            who.sheet.drop_deed()

    def _advance(self, side: list[Hero], *, last: bool) -> list[Hero]:
        """A side moves and does its chores. Gives those of it who are then within reach of their foe.

        Ruling: a winner whose foe was out of reach waits, and still strikes first if that foe comes.
        """
        stage = self._stage
        stage.rouse(side)
        stage.move(side)
        fighters = stage.close(side, Melee)
        if last:
            own = {who.id for who in side}
            waiting = stage.close([who for who in self._actors if who.id not in own], Melee, final=True)
            stage.fight(waiting)
            for who in waiting:
                who.sheet.drop_deed()
        stage.chores(side)
        return stage.close(side, Melee, final=True) if last else fighters

    def _flights(self, who: Hero, acts_on: int) -> list[int]:
        if not isinstance(shot := who.sheet.deed, Shot):
            return []
        return own_segments(shot, prepared=who.id in self._progress.ready) or [acts_on]

    def _shooters(self, side: list[Hero], segment: int, acts_on: int) -> list[Hero]:
        return [who for who in side if segment in self._flights(who, acts_on)]

    # Spells

    def _lands_on(self, who: Hero, cast: Cast, acts_on: int) -> int:
        spell = spells.known(self._scene, who, cast.spell)
        return cast.segment or acts_on + (spell.stats.segments if spell else 1) - 1

    def _land_spells(self, turns: list[tuple[int, list[Hero]]], segment: int) -> None:
        """Spells open their segment, and land together: nothing on that segment can spoil one."""
        due = [
            (who, cast)
            for acts_on, side in turns
            for who in side
            if isinstance(cast := who.sheet.deed, Cast) and self._lands_on(who, cast, acts_on) == segment
        ]
        landing = [(who, cast) for who, cast in due if self._completes(who, cast)]
        for who, cast in landing:
            target, spell = self._scene.character(cast.target), spells.known(self._scene, who, cast.spell)
            if target and spell:
                with self._stage.cue(who, target):
                    self._table.say(f"{who} casts {spell.name}{at(who, target)}.")
                    spells.land(self._scene, self._table, who, spell, target, cast.most)

    def _completes(self, who: Hero, cast: Cast) -> bool:
        moved = (self._scene.car(who.car).id, who.zone) != (cast.car, cast.zone) or who.zone is Zone.GONE
        cause = hindrance(who) or (SILENCED if conditions.has(who, SILENCED) else "moved" if moved else "")
        if cause:
            with self._stage.cue(who):
                spoil_spell(self._table, who, cause)
        else:
            who.sheet.abandon()
        return not cause

    # Stopping

    def _call_on(self, side: list[Hero], segment: int, acts_on: int) -> bool:
        """Moves from a sheet and whatever the GM judges, one at a time."""
        for who in filter(can_act, side):
            deed = who.sheet.deed
            if isinstance(deed, Attempt) and segment == acts_on:
                who.sheet.drop_deed()
                with self._stage.cue(who):
                    self._progress.headed = not who.hidden
                self._table.queue(actions_by_name(self._table.system)[deed.call.name], who, deed.call.args)
                self._table.queue(go_on)
                return True
            if isinstance(deed, Other) and segment == (deed.segment or acts_on):
                who.sheet.drop_deed()
                if self._put_to_the_gm(who, deed):
                    return True
        return False

    def _put_to_the_gm(self, who: Hero, deed: Other) -> bool:
        """Stop only if a ruling could still change something. Stopping would give away the hidden."""
        with self._stage.cue(who):
            self._table.say(f"{who}, for the GM to judge: {deed.what}")
        if who.hidden:
            return False
        self._scene.state.awaited = Awaited(who.id, deed.what)
        self._table.suggest("Rule on it", checks.ruled_attempt, who)
        unplayed = (one for one in self._actors if can_act(one) and not one.hidden)
        if stops := any(one.sheet.deed or one.sheet.declared_move for one in unplayed):
            self._table.note("The round waits here. The GM rules on it, or goes on with /adnd resolve.")
        return stops

    def _finish(self) -> None:
        scene, progress = self._scene, self._progress
        for acts_on, side in self._turns():
            for who in side:
                self._carry_over(who, acts_on)
        for who in scene.characters:
            if not _runs_on(scene, who):
                who.sheet.plan = None
        standing = _sides_standing(scene)
        for side_name in progress.sides:
            if side_name not in standing:
                self._table.say(f"{side_name}: nobody is left standing.")
        scene.state.progress = None
        if not progress.secret:
            scene.state.met = scene.state.resolved = True
        if progress.ends_round:
            self._table.next_round()

    def _carry_over(self, who: Hero, acts_on: int) -> None:
        """Ruling: a spell that runs past segment 10 is the caster's deed for the next round too."""
        cast = who.sheet.deed
        if isinstance(cast, Cast) and (segment := self._lands_on(who, cast, acts_on) - SEGMENTS) > 0:
            who.sheet.plan = Plan(deed=replace(cast, round=self._scene.round + 1, segment=segment))
            with self._table.about(who):
                self._table.note(
                    f"{who} is still casting {cast.spell}, until segment {segment} of next round."
                )


class _Struck(Exception):
    """A rehearsal has reached its first blow."""


class _FirstBlow(Stage):
    def strike(self, blow: Blow) -> None:
        super().strike(blow)
        raise _Struck
