"""The battle as the board shows it."""

from bot.rules.model.board import Fitting, Health, Turn
from bot.rules.model.scene import Car, Zone
from bot.rules.systems.necromunda import train
from bot.rules.systems.necromunda.areas import point_at
from bot.rules.systems.necromunda.gangs import crew, gangs, is_down, is_out, on_board, score_line
from bot.rules.systems.necromunda.muster import crew_limit
from bot.rules.systems.necromunda.notation import STATS
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.shooting import trouble
from bot.rules.systems.necromunda.skills import group_size
from bot.rules.systems.necromunda.state import ROUND_LIMIT, Console, Fighter, Scene, loose
from bot.rules.systems.necromunda.turns import group_left, ready
from bot.rules.systems.necromunda.ways import stock_left
from bot.rules.systems.necromunda.weapons import profile_text
from bot.rules.text.wording import counted, listed


def health(who: Fighter) -> Health:
    sheet = who.sheet
    if not on_board(who):
        still_fit = who.zone is not Zone.GONE and not sheet.out
        return Health("" if still_fit else "Out of Action" if is_out(who) else "Fled", down=True)
    facts = [
        "" if sheet.status is Status.ACTIVE else sheet.status.term,
        "in cover" if sheet.in_cover else "",
        "Broken" if sheet.broken else "",
        "ablaze" if sheet.ablaze else "",
        "dazzled" if sheet.dazzled else "",
        f"{sheet.wounds} of {sheet.full_wounds} Wounds" if 0 < sheet.wounds < sheet.full_wounds else "",
        counted(sheet.flesh_wounds, "Flesh Wound") if sheet.flesh_wounds else "",
        "out of ammo" if sheet.guns and all(gun.empty for gun in sheet.guns) else "",
    ]
    harm = sheet.flesh_wounds or sheet.full_wounds - sheet.wounds
    badge = "!" if is_down(who) else str(harm or "")
    dazed = sheet.broken or sheet.ablaze or sheet.dazzled or not sheet.standing
    return Health(", ".join(filter(None, facts)), badge, hurt=bool(badge), dazed=dazed)


def where(who: Fighter) -> str:
    if who.zone is Zone.GONE:
        return "left behind" if is_out(who) else "off the board"
    return str(train.place_of(who))


def details(scene: Scene, who: Fighter) -> list[str]:
    sheet = who.sheet
    lines = [" · ".join(f"{stat.short} {getattr(sheet, stat.field)}{stat.mark}" for stat in STATS)]
    for weapon in sheet.weapons:
        marks = ", ".join(filter(None, ["stand-in" if weapon.stand_in else "", trouble(weapon)]))
        lines.append(f"{weapon.name.capitalize()}{marks and f' ({marks})'}: {profile_text(weapon)}")
    if most := group_size(scene, who):
        lines.append(f"Leads a group activation with up to {counted(most, 'friend')}")
    if foes := [other for other in scene.seen() if other.id in sheet.engaged_with]:
        lines.append(f"Engaged with {listed(foes, most=6)}")
    if scene.round and on_board(who) and not loose(scene):
        lines.append("Ready" if sheet.ready else "Not Ready until next round")
    return lines


def fittings(scene: Scene, car: Car) -> tuple[Fitting, ...]:
    number, state = scene.cars.index(car) + 1, scene.state
    shown = [Fitting(feature) for feature in car.features]
    if Fitting.CASKET in shown and stock_left(scene, number) == 0:
        shown.remove(Fitting.CASKET)
    if any(jammed == car.id for jammed, _ in state.jammed):
        shown.append(Fitting.CANNON_JAMMED)
    if console := {"engine": Console.FRONT, "caboose": Console.REAR}.get(car.kind):
        shown.append(Fitting.CONSOLE_LOCKED if console in state.locked else Fitting.CONSOLE)
    return tuple(shown)


def order(scene: Scene) -> list[Turn]:
    if not scene.round or loose(scene):
        return []
    state, turns = scene.state, []
    for gang in sorted(gangs(scene), key=lambda gang: gang.name != state.priority):
        waiting = len(ready(scene, gang.name))
        turns.append(Turn(gang.name, f"{waiting} Ready", up=gang.name == state.turn, done=not waiting))
    return turns


def notes(scene: Scene) -> list[str]:
    if scene.result:
        return []
    state = scene.state
    lines = _battle_notes(scene) if scene.round else _setup_notes(scene)
    if state.locked:
        lines.append(f"Locked: the {listed(state.locked)} console{'s' if len(state.locked) > 1 else ''}")
    if jammed := [cannon for cannon in train.cannons(scene) if cannon.key in state.jammed]:
        lines.append(f"Jammed: {listed(jammed, most=2)}")
    return lines


def _setup_notes(scene: Scene) -> list[str]:
    both, limit = gangs(scene), crew_limit(scene, len(scene.cars))
    lines = [
        f"{gang.name}: {len(crew(scene, gang))} of {limit} fighters{', deployed' if gang.deployed else ''}"
        for gang in both
    ]
    if len(both) < 2:
        missing = "a second gang" if both else "two gangs"
        return [*lines, f"Waiting for {missing}: tap Join for a ready-made crew"]
    if any(gang.cargo for gang in both):
        lines.append(f"Score: {score_line(scene)}")
    return [*lines, "Both gangs now tap Deploy. Note any cards first, with `/necromunda tactics`"]


def _battle_notes(scene: Scene) -> list[str]:
    state, limit = scene.state, ROUND_LIMIT(scene)
    lines = [f"Score: {score_line(scene)}"] if gangs(scene) else []
    if state.activation:
        left = "one action" if state.activation.spent else "both actions"
        lines.append(f"{scene.character(state.activation.who)} has {left} left")
    if group := group_left(scene):
        lines.append(f"Group activation: {listed(group)}")
    if clouds := [place for at in state.smoke if (place := point_at(scene, at, Zone.DECK))]:
        spots = (f'car {place.car} at {place.inch}"' for place in clouds)
        lines.append(f"Smoke: {listed(spots, most=3)}")
    if bottled := [gang.name for gang in gangs(scene) if gang.bottled]:
        lines.append(f"Bottled out: {listed(bottled)}")
    if limit:
        lines.append(f"The battle ends after round {limit}")
    return lines
