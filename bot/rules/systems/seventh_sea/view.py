"""What the board and `/character show` say."""

from bot.rules.model.board import Health
from bot.rules.systems.seventh_sea import balance, position, turns, weapons
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.text.wording import counted, listed
from bot.rules.train.presence import in_the_fight

_MOST_NAMES = 3


def health(who: Hero) -> Health:
    sheet = who.sheet
    if sheet.squad:
        text = f"{sheet.standing} of {counted(sheet.brutes, 'Brute')}"
        return Health(text, str(sheet.standing), hurt=sheet.brutes_down > 0, down=sheet.out)
    parts = [
        "Knocked Out" if sheet.out else "Crippled" if sheet.crippled else "",
        f"{sheet.dramatic_wounds} of {sheet.knocked_out_at} Dramatic" if sheet.dramatic_wounds else "",
        f"{sheet.flesh_wounds} Flesh" if sheet.flesh_wounds else "",
        "disarmed" if sheet.dropped and not (sheet.out or sheet.blades) else "",
    ]
    text, badge = ", ".join(filter(None, parts)), str(sheet.dramatic_wounds or "")
    return Health(text, badge, hurt=bool(badge), dazed=sheet.crippled and not sheet.out, down=sheet.out)


def details(scene: Scene, who: Hero) -> list[str]:
    sheet, defense, owed = who.sheet, position.passive_defense(who), balance.owed(scene, who)
    lines = [
        f"Passive Defense {defense.amount} ({defense.why})",
        "" if sheet.squad else f"Drama dice: {sheet.drama_left}",
        f"Action dice: {turns.dice_text(who)}" if sheet.action_dice else "",
        f"To stay on at the Round's end: {owed}" if owed else "",
        *(
            f"{gun.capitalize()}: {sheet.shots(gun)} loaded, "
            f"and {counted(weapons.actions_to_load(who, gun), 'action')} to reload one"
            for gun in weapons.empty_guns(who)
        ),
        f"Disarmed of: {listed(sheet.dropped)}" if sheet.dropped else "",
        f"Also holds: {listed(sheet.seized)}" if sheet.seized else "",
    ]
    return list(filter(None, lines))


def notes(scene: Scene) -> list[str]:
    state, seen = scene.state, list(filter(in_the_fight, scene.seen()))
    owing = [f"{who} (TN {roll.tn})" for who in seen if (roll := balance.owed(scene, who))]
    fallen = [who for who in seen if who.sheet.fell is not None and scene.speed]
    over = scene.round and seen and not turns.up(scene)
    lines = [
        "Every action is spent or held: the Round can end" if over else "",
        f"Runaway: {counted(state.runaway, 'Round')} to the crash (house rule)" if state.runaway else "",
        "Stopped short: the horses pull away next Round" if state.resumes_at else "",
        f"Balance rolls at the Round's end: {listed(owing, most=_MOST_NAMES)}" if owing else "",
        f"Must board or mount, or be left behind: {listed(fallen, most=_MOST_NAMES)}" if fallen else "",
        f"The GM's Drama dice: {state.gm_drama}" if state.gm_drama else "",
    ]
    return list(filter(None, lines))
