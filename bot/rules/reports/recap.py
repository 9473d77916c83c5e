"""The story of a scene, told when it ends."""

from bot.rules.model.events import Line, Style
from bot.rules.model.scene import AnyScene, Zone
from bot.rules.runtime.system import AnySystem
from bot.rules.text.wording import counted, listed


def recap(system: AnySystem, scene: AnyScene) -> list[Line]:
    down = [who for who in scene.seen() if system.health(scene, who).down]
    able = [who for who in scene.seen() if who not in down]
    fates = {
        "Still aboard": [who for who in able if who.zone.aboard],
        "Off the train": [who for who in able if not who.zone.aboard and who.zone is not Zone.GONE],
        "Left behind": [who for who in able if who.zone is Zone.GONE],
        "Fell in the fight": down,
    }
    title = f"End of the line: {scene.title or system.title}, after {counted(scene.round, 'round')}"
    told = [
        scene.result,
        *(f"{fate}: {listed(people)}." for fate, people in fates.items() if people),
        scene.best and f"Best roll: {scene.best.text}",
        scene.worst and f"Worst roll: {scene.worst.text}",
    ]
    return [Line(title, Style.TITLE), *(Line(text) for text in told if text)]
