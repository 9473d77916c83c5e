"""The two sides. Nothing here that is public depends on anyone hidden."""

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.text.wording import listed

PARTY = "Party"
MONSTERS = "Monsters"
UNSEEN = "The other side"


def side_names(scene: Scene) -> tuple[str, str]:
    """In the order in which they joined, which is the order in which they throw their dice."""
    names = [*(_sides(scene.seen()) or [PARTY, MONSTERS]), UNSEEN]
    return names[0], names[1]


def camps(scene: Scene) -> tuple[list[Hero], list[Hero]]:
    """The first side, and everyone else: an edit or an ambush can leave a third name in play."""
    first, _ = side_names(scene)
    return (
        [who for who in scene.characters if who.side == first],
        [who for who in scene.characters if who.side != first],
    )


def enlist(scene: Scene, table: Table, who: Hero) -> None:
    """Give a newcomer a side if they named none, and refuse a third."""
    others = [other for other in scene.seen(who.hidden) if other is not who]
    taken = _sides(others)
    if not who.side:
        who.side = _usual_side(who, others)
        if not any(other.group == who.group != "" for other in others):
            table.note(f"Side: {who.side}. Change it with /character edit.")
    elif len(taken) >= 2 and who.side not in taken:
        raise Refusal(f"A fight has two sides. Choose {listed(taken, 'or')}.")


def note_third_side(scene: Scene, table: Table) -> None:
    """An edit is never refused for this, or a side could not be renamed one member at a time."""
    if len(sides := _sides(scene.seen())) > 2:
        table.note(f"A fight has two sides, so {listed(sides[1:], most=4)} share their dice.")


def _usual_side(who: Hero, others: list[Hero]) -> str:
    """Players stand together against the GM's characters. Until one joins, a class marks the party."""
    taken = _sides(others)
    players = [other for other in others if other.owner is not None]

    def friendly(one: Hero) -> bool:
        return one.owner is not None or bool(one.sheet.profession and not players)

    if players:
        party = players[0].side
    elif len(taken) < 2 or PARTY in taken:
        party = PARTY
    else:
        party = next(filter(friendly, others), others[0]).side
    if friendly(who):
        return party
    rivals = [other for other in others if other.side != party]
    foes = [other for other in rivals if not friendly(other)] or (rivals if len(taken) >= 2 else [])
    return foes[0].side if foes else MONSTERS if party != MONSTERS else PARTY


def _sides(characters: list[Hero]) -> list[str]:
    return list(dict.fromkeys(who.side for who in characters))
