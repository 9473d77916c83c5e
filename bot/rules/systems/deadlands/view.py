"""What the board and a character's card say."""

from bot.rules.model.board import Health, Turn
from bot.rules.systems.deadlands import action_cards, arms, blasts, bonuses, chips, powers
from bot.rules.systems.deadlands.sheet import Job, Sheet
from bot.rules.systems.deadlands.state import IN_STEAM, Hero, Scene
from bot.rules.text.wording import counted, listed

_COUNTS_FAILURES = (Job.LADDER, Job.GOING_UNDER, Job.CLIMBING_OUT)


def health(sheet: Sheet) -> Health:
    if sheet.incapacitated:
        out = "dead" if sheet.dead else "out of the fight" if sheet.extra else "Incapacitated"
        return Health(out + (", bleeding out" if sheet.bleeding else ""), hurt=True, down=True)
    facts = ["Shaken" if sheet.shaken else "", counted(sheet.wounds, "wound") if sheet.wounds else ""]
    return Health(", ".join(filter(None, facts)), str(sheet.wounds or ""), sheet.wounds > 0, sheet.shaken)


def order(scene: Scene) -> list[Turn]:
    up = action_cards.up(scene)
    return [
        Turn(
            action_cards.called(members[0]),
            action_cards.card_name(hand.card) + (" on hold" if hand.held else ""),
            up=bool(up) and up[0] in members,
            done=hand.done,
        )
        for hand, members in action_cards.order(scene)
    ]


def notes(scene: Scene) -> list[str]:
    seen, marshal = scene.seen(), scene.state.marshal.chips
    purses = [f"{who} {who.sheet.chips}" for who in seen if who.sheet.chips and who.owner is not None]
    purses = [f"Marshal {marshal}", *purses] if marshal else purses
    fallen = [who for who in seen if who.sheet.stance.fell is not None and not who.sheet.incapacitated]
    stranded = [who for who in fallen if scene.speed_at(who.car)]
    lines = [
        "The train is running in reverse." if scene.state.backing else "",
        "" if IN_STEAM(scene) else "The engine's fire is out.",
        f"About to be left behind: {listed(stranded, most=4)}" if stranded else "",
        f"{chips.word(scene, 2)}: {listed(purses, most=7)}" if purses else "",
    ]
    return [line for line in lines if line]


def details(scene: Scene, hero: Hero) -> list[str]:
    sheet, stance, hand = hero.sheet, hero.sheet.stance, action_cards.hand_of(scene, hero)
    facts = [
        f"Toughness {bonuses.toughness(scene, hero)[0]}",
        f"Parry {bonuses.parry(scene, hero)[0]}",
        f"{chips.word(scene, 2)}: {chips.holding(scene, sheet)}",
    ]
    if powers.known(scene, hero):
        facts.append(f"Power Points: {powers.points_left(hero)} of {sheet.power_points}")
    if sheet.dynamite:
        facts.append(f"dynamite: {counted(blasts.sticks_left(hero), 'stick')}")
    if hand:
        facts.append(f"card: {action_cards.card_name(hand.card)}")
    lines = [" · ".join(facts)]
    for weapon in arms.carried(scene, hero):
        if weapon not in sheet.weapons:
            lines.append(f"Carries a {weapon}.")
        if trouble := sheet.fight.trouble.get(weapon.name):
            lines.append(f"The {weapon.name} is {trouble}.")
        elif (left := arms.shots_left(hero, weapon)) is not None:
            lines.append(f"The {weapon.name} has {left} of {counted(arms.holds(weapon), 'shot')}.")
    if sheet.fight.horse_follows:
        lines.append("Their horse is following the train.")
    if sheet.injury:
        lines.append(f"{sheet.injury.capitalize()}.")
    if stance.job:
        lines.append(_job_line(stance.job, stance.progress))
    if stance.footing:
        lines.append("Has their footing on the roofs.")
    if stance.horse:
        lines.append("Has a horse at hand.")
    if stance.fell is not None and scene.speed_at(hero.car):
        last = max(stance.fell + 1, scene.round)
        lines.append(f"Left behind at the end of round {last}, if still on foot.")
    return lines


def _job_line(job: Job, progress: int) -> str:
    if not progress:
        return f"{job.capitalize()}."
    unit = ("failed try", "failed tries") if job in _COUNTS_FAILURES else ("round done", "rounds done")
    return f"{job.capitalize()}: {counted(progress, *unit)}."
