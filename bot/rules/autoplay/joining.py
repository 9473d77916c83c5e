"""How players come into a game with no GM."""

from random import Random

from bot.rules.autoplay import party
from bot.rules.gm import roster
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text.names import fold, same_name
from bot.rules.train import briefing, things

_NAMELESS = "Newcomer"


def set_up(
    system: AnySystem, scene: AnyScene, seat: int, member: party.Member | None, rng: Random
) -> AnyScene:
    """The scene with the first player in it, as `member` or as the lead. The bot plays the rest."""
    scene = party.without_a_gm(system, scene)
    sides = list(dict.fromkeys(who.side for who in scene.characters))
    cast = briefing.cast(scene) or _spare_crews(system, scene)[:1]
    ours = scene.players.side if scene.players else sides[0] if system.duels and len(sides) > 1 else None
    present = [who for who in scene.characters if who.side == ours and system.duels]
    if present and not member:
        for who in present:
            who.owner, who.auto = seat, False
    else:
        joining = {**briefing.joining(scene), **(member or next(iter(cast), {"name": _NAMELESS}))}
        joining["name"] = roster.free_name(scene, str(joining["name"]), gm=True)
        calls = [
            *(Call(roster.remove.name, who.id) for who in present),
            Call(roster.add.name, None, {**joining, "owner": seat}),
        ]
        for call in calls:
            scene = engine.run(system, scene, [call], Caller(), rng).scene
    rivals = _spare_crews(system, scene)[:1] if len({who.side for who in scene.characters}) < 2 else []
    return party.fill(system, scene, [*party.empty_places(scene), *rivals], rng).scene


def _spare_crews(system: AnySystem, scene: AnyScene) -> list[party.Member]:
    """For a system of two crews, those that a scene could be given if it lacks its own."""
    taken = {who.name for who in scene.characters}
    free = (title for title, crew in system.crews.items() if taken.isdisjoint(one.name for one in crew))
    return [{"name": title, "sheet": title} for title in free] if system.duels else []


def member_for(system: AnySystem, scene: AnyScene, sheet: str) -> party.Member:
    """Whom a player means: one of the cast, a ready-made, a crew, or typed stats after an optional name."""
    if found := [one for one in briefing.cast(scene) if fold(str(one["name"])) == fold(sheet)]:
        return found[0]
    for title in (*system.ready_mades, *system.crews):
        if fold(title) == fold(sheet.partition(",")[0]):
            return {"name": title, "sheet": sheet}
    name, colon, stats = sheet.partition(":")
    if colon and not set(name) & set(",("):
        return {"name": name.strip(), "sheet": stats.strip()}
    return {"name": _NAMELESS, "sheet": sheet}


def is_stock(system: AnySystem, scene: AnyScene, sheet: str) -> bool:
    """Whether a sheet is one that the game itself offers."""
    offered = (*system.ready_mades, *system.crews, *(str(one["sheet"]) for one in briefing.cast(scene)))
    return not sheet.strip() or fold(sheet) in map(fold, offered)


def open_places(system: AnySystem, scene: AnyScene, side: str) -> list[Anyone]:
    """The members of the party whom a player could take over from the bot."""
    return [
        who
        for who in scene.seen()
        if same_name(who.side, side) and who.owner is None and system.able(scene, who)
    ]


def spare_member(system: AnySystem, scene: AnyScene, side: str) -> Anyone | None:
    """One of the bot's who can give up their place to a newcomer with nothing lost or gained."""
    for who in reversed(open_places(system, scene, side)):
        if not (system.health(scene, who).hurt or things.carried(scene, who)):
            return who
    return None
