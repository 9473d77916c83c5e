"""What differs between two scenes, as the players can see it."""

from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.system import AnySystem
from bot.rules.text import secrecy
from bot.rules.text.wording import listed


def character_changes(system: AnySystem, before: AnyScene, after: AnyScene) -> dict[int, str]:
    """By id, what is new about each character who is in sight in both: "Shaken, 1 wound; inside car 3"."""
    earlier, changes = {who.id: who for who in before.seen()}, {}
    for who in after.seen():
        if (was := earlier.get(who.id)) and was != who:
            states = zip(_state(system, before, was), _state(system, after, who), strict=True)
            if news := [now for then, now in states if now != then]:
                changes[who.id] = secrecy.masked("; ".join(news))
    return changes


def _state(system: AnySystem, scene: AnyScene, who: Anyone) -> tuple[str, str, str]:
    health = system.health(scene, who)
    conditions = ", ".join(condition.name for condition in who.conditions)
    return (
        health.text or ("out of the fight" if health.down else "unhurt"),
        conditions or "free of all conditions",
        system.where(scene, who),
    )


def digest(system: AnySystem, before: AnyScene, after: AnyScene) -> list[str]:
    """One line for each change. Characters to whom the same thing happened share a line."""
    if before.system != after.system:
        return []
    alike: dict[str, list[str]] = {}
    earlier, later = ({who.id: who for who in scene.seen()} for scene in (before, after))
    for id, change in character_changes(system, before, after).items():
        alike.setdefault(change, []).append(later[id].name)
    lines = [f"{listed(names, most=6)}: {change}." for change, names in alike.items()]
    for heading, these, those in (("New here", later, earlier), ("No longer here", earlier, later)):
        if names := [who.name for id, who in these.items() if id not in those]:
            lines.append(f"{heading}: {listed(names, most=6)}.")
    if before.speed != after.speed:
        lines.append(f"The train is at {system.speed_text(after, after.speed)}.")
    return lines
