"""Declaring a spell. Its odds are those of a spell that is not interrupted."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import cover, spells, turns
from bot.rules.systems.adnd.conditions import SILENCED
from bot.rules.systems.adnd.perks import PERKS, Area
from bot.rules.systems.adnd.plans import Cast, Plan
from bot.rules.systems.adnd.spells import Spell
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.text.names import choose
from bot.rules.text.wording import counted, listed
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of


def castable(scene: Scene, who: Hero) -> list[Spell]:
    return [spell for name in spells.remaining(scene, who) if (spell := spells.known(scene, who, name))]


def targets(scene: Scene, who: Hero, spell: Spell) -> list[Hero]:
    """Those worth aiming it at, likeliest first. An area is offered once for each place."""
    area, seen = spell.stats.area, scene.seen()
    friends = [who, *turns.nearest(who, sides.friends(who, seen))]
    if area is Area.TOUCH:
        hurt = [one for one in friends if one.sheet.hp < one.sheet.max_hp and not one.sheet.dead]
        found = sorted(hurt, key=lambda one: one.sheet.hp / one.sheet.max_hp)
    elif area.friendly:
        found = list(filter(in_the_fight, friends))
    else:
        found = [foe for foe in turns.foes(who, seen) if cover.can_see(scene, who, foe)]
    if area is Area.MELEE:
        return found[:1]
    if area in (Area.PLACE, Area.BLAST, Area.LINE, Area.FRIENDS):
        return list({place_of(one): one for one in reversed(found)}.values())[::-1]
    return found


def _caught(scene: Scene, who: Hero, spell: Spell, target: Hero, most: int | None = None) -> list[Hero]:
    return [one for one in spells.reached(scene, who, target, spell.stats, most) if not one.hidden]


def _offers(scene: Scene, who: Hero) -> Iterator[Offer]:
    for spell in castable(scene, who):
        for target in targets(scene, who, spell):
            caught = _caught(scene, who, spell, target)
            friends = [one for one in caught if not (spell.stats.area.friendly or sides.are_foes(who, one))]
            yield Offer(
                f"{target}{f' and {len(caught) - 1} more' if len(caught) > 1 else ''}",
                {"spell": spell.name, "target": target},
                heading=spell.name,
                odds=spells.gets_a_save(target, spell.stats) or spell.stats.by_hit_dice,
                confirm=f"It would catch {listed(friends, most=4)} too." if friends else "",
            )


def _names(scene: Scene, who: Hero | None) -> list[str]:
    """Theirs, or with none every spell, since they may have yet to say who casts."""
    every = [perk.name for perk in PERKS.perks if perk.kind == "spell" and "(" not in perk.name]
    return (list(spells.remaining(scene, who)) if who else []) or every


@action(
    "Declare a spell. You cannot move, and any damage before it lands spoils it",
    name="cast",
    rule="casting",
    offers=_offers,
    aim="to work",
    rank=Rank.LIKELY,
)
def cast(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    spell: Annotated[str, Help("One that you have memorised", complete=_names)],
    target: Annotated[Hero | None, Help("Whom, or someone in the area. The likeliest if left out")] = None,
    most: Annotated[int | None, Help("For hold person: how many to try it on", 1, 10)] = None,
) -> None:
    turns.check_ready(scene, table, who)
    chosen = _memorised(scene, who, spell)
    if conditions.has(who, SILENCED):
        raise Refusal(f"{who} is silenced, and cannot cast. The GM can end that with `/scene effect`.")
    target = _aimed_at(scene, who, chosen, target)
    if not cover.can_see(scene, who, target):
        raise Refusal(f"{who} cannot see {target}, and a caster cannot move. Choose someone else.")
    deed = Cast(target.id, chosen.name, scene.car(who.car).id, who.zone, most)
    working = (
        f"It takes {counted(chosen.stats.segments, 'segment')} from their side's initiative. "
        f"Until then {who} stands still, with no Dex bonus to AC, and any damage spoils it."
    )
    turns.declare(scene, table, who, Plan(deed=deed), f"cast {chosen.name}{at(who, target)}", working)
    table.foresee(lambda: spells.land(scene, table, who, chosen, target, most))


def at(who: Hero, target: Hero) -> str:
    return "" if target is who else f" on {target}"


def _memorised(scene: Scene, who: Hero, typed: str) -> Spell:
    left = {spell.name: spell for spell in castable(scene, who)}
    if not (left or who.sheet.spent):
        raise Refusal(
            f"{who} has no spells. Add some with `/character edit`, like `sleep, magic missile x2`."
        )
    name = choose(typed, [*left, *who.sheet.spent], "memorised spell called")
    if name not in left:
        raise Refusal(f"{who} has no {name} left. A full `/gm heal` is a night's rest.")
    return left[name]


def _aimed_at(scene: Scene, who: Hero, spell: Spell, named: Hero | None) -> Hero:
    stats = spell.stats
    target = named or next(iter(targets(scene, who, spell)), None)
    if not target:
        raise Refusal(f"{who} sees nobody to cast {spell.name} on. Name a `target`.")
    if target.zone is Zone.GONE or target.sheet.dead:
        raise Refusal(f"{target} is past the reach of any spell. Choose another target.")
    if target is who and not stats.area.friendly:
        raise Refusal(f"{who} needs a target other than themselves.")
    if stats.inside and target.zone is not Zone.INSIDE:
        raise Refusal(f"{spell.name} works only inside a car. Choose another target.")
    beside = place_of(who) in (place_of(target), turns.heading_for(scene, target))
    if stats.area in (Area.TOUCH, Area.MELEE) and not beside:
        raise Refusal(
            f"{target} must be in the same car and zone for {spell.name}, and a caster cannot move."
        )
    if stats.area is Area.PERSONS and target not in spells.reached(scene, who, target, stats):
        raise Refusal(f"{spell.name} cannot hold {target}. It takes only living people of ordinary size.")
    if stats.area is Area.FRIENDS and not _caught(scene, who, spell, target):
        raise Refusal(f"{spell.name} reaches only friends who are not in melee. Choose another target.")
    return target
