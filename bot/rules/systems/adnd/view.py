"""Sheets and the state of the fight, in words."""

from collections import Counter
from fractions import Fraction

from bot.rules.model import options
from bot.rules.model.board import Health, Turn
from bot.rules.model.scene import Zone
from bot.rules.runtime.rolls import signed
from bot.rules.systems.adnd import morale, spells, timeline, turns, ways
from bot.rules.systems.adnd.conditions import can_act
from bot.rules.systems.adnd.plans import Aid, Aimed, Attempt, Cast, Melee, Other, Prepare, Shot, Spent
from bot.rules.systems.adnd.sheet import MARKS, HitDice, Sheet
from bot.rules.systems.adnd.sides import UNSEEN
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.tables import Armour
from bot.rules.text import secrecy
from bot.rules.text.wording import counted, listed
from bot.rules.train.presence import in_the_fight

_VERBS = {Melee: "attacks", Shot: "shoots", Aid: "aids", Prepare: "prepares", Cast: "casts", Spent: "moves"}


def sheet_text(sheet: Sheet) -> str:
    armoured = sheet.armour is not Armour.NONE or sheet.armour_plus
    terms = [
        sheet.profession and f"{sheet.profession} {sheet.level}",
        sheet.hit_dice and f"HD {_hit_dice(sheet.hit_dice)}",
        sheet.stated_thac0 and f"thac0 {sheet.stated_thac0}",
        f"hp {sheet.max_hp}",
        sheet.stated_ac is not None and f"AC {sheet.stated_ac}",
        sheet.strength
        and f"Str {sheet.strength}{f'/{sheet.percentile % 100:02}' if sheet.percentile else ''}",
        sheet.intelligence and f"Int {sheet.intelligence}",
        sheet.wisdom and f"Wis {sheet.wisdom}",
        f"Dex {sheet.dexterity}",
        sheet.constitution and f"Con {sheet.constitution}",
        sheet.charisma and f"Cha {sheet.charisma}",
        armoured and f"{sheet.armour} {signed(sheet.armour_plus)}",
        sheet.shield is not None and f"shield {signed(sheet.shield)}",
        sheet.ring and f"ring of protection {sheet.ring:+d}",
        sheet.race,
        *(mark for mark in MARKS if getattr(sheet, mark)),
        f"move {sheet.move}",
        f"attacks {Fraction(sheet.attacks_in_two_rounds, 2)}",
        sheet.to_hit and f"to hit {sheet.to_hit:+d}",
        sheet.damage and f"damage {sheet.damage:+d}",
        *sheet.weapons,
        *_tallied(Counter(sheet.spells)),
        *(f"[{note}]" for note in sheet.notes),
    ]
    return ", ".join(str(term).strip() for term in terms if term)


def details(scene: Scene, who: Hero) -> list[str]:
    sheet = who.sheet
    lines = [
        f"THAC0 {sheet.thac0}, AC {sheet.armour_class} ({sheet.boulder_class()} against boulders)",
        f"Moves {sheet.feet} feet a round, or {sheet.feet // 2} and attacks",
    ]
    if sheet.spent:
        lines.append(f"Spells left: {', '.join(_tallied(spells.remaining(scene, who))) or 'none'}")
    if sheet.plan and in_the_fight(who):
        lines.append(secrecy.masked(f"Declared: {_declared(scene, who)}"))
    return lines


def health(who: Hero) -> Health:
    sheet = who.sheet
    if sheet.dead:
        return Health("dead", hurt=True, down=True)
    if sheet.down:
        text = f"{sheet.hp} hp, {'bleeding' if sheet.bleeding else 'unconscious'}"
    else:
        text = f"{sheet.hp}/{sheet.max_hp} hp{', shot prepared' if sheet.prepared else ''}"
    return Health(text, str(sheet.hp), hurt=sheet.hp < sheet.max_hp, down=sheet.down)


def up(scene: Scene) -> list[Hero]:
    """Everyone who has yet to declare."""
    if _played(scene) or scene.state.progress:
        return []
    return [who for who in scene.seen() if can_act(who) and not _has_declared(scene, who)]


def order(scene: Scene) -> list[Turn]:
    """Members of a group who have declared alike share an entry."""
    if _played(scene) or scene.state.progress:
        return []
    alike: dict[tuple[str, str, bool], list[Hero]] = {}
    for who in filter(can_act, scene.seen()):
        alike.setdefault((who.group or who.name, _mark(who), _has_declared(scene, who)), []).append(who)
    return [
        Turn(f"{name} ×{len(members)}" if len(members) > 1 else members[0].name, mark, up=not done, done=done)
        for (name, mark, done), members in alike.items()
    ]


def _has_declared(scene: Scene, who: Hero) -> bool:
    """Only strict turns wait for a deed to follow half a move."""
    return turns.has_declared(scene, who) if options.TURNS(scene) == "strict" else bool(who.sheet.plan)


def notes(scene: Scene) -> list[str]:
    seen, lines = scene.seen(), []
    if surprise := scene.state.surprise:
        side = next((who.side for who in seen if who.side in surprise.sides), UNSEEN)
        lines.append(f"{side}: surprised for {counted(surprise.segments, 'segment')}")
    awaited = scene.state.awaited
    if (progress := scene.state.progress) and awaited and (doer := scene.character(awaited.who)):
        lines.append(secrecy.masked(f"Segment {progress.segment} waits for the GM's ruling on {doer}"))
    elif _played(scene):
        lines.append("This round is played. The GM starts the next.")
    elif any(map(in_the_fight, seen)) and not up(scene):
        lines.append("Everyone has declared. The GM resolves, or ends the round.")
    wavering = [who for who in seen if not who.auto and morale.is_due(scene, who)]
    if wavering and morale.OPTION(scene) == "auto" and scene.objectives:
        lines.append(f"Due a morale check: {listed(wavering, most=3)}")
    stranded = [
        f"{who} (round {max(scene.round, who.sheet.fell + 1)})"
        for who in seen
        if who.zone is Zone.GROUND and who.sheet.fell is not None and not who.sheet.dead
    ]
    if scene.speed and stranded:
        lines.append(f"Last chance to board: {listed(stranded, most=4)}")
    return lines


def _played(scene: Scene) -> bool:
    return scene.state.resolved and all(who.hidden for who in timeline.declarers(scene))


def _mark(who: Hero) -> str:
    if deed := who.sheet.deed:
        return _VERBS.get(type(deed), "acts")
    return "moves" if who.sheet.declared_move else "waits" if who.sheet.plan else ""


def _declared(scene: Scene, who: Hero) -> str:
    move, deed = who.sheet.declared_move, who.sheet.deed
    end = move and ways.destination(scene, move)
    parts = [f"moves to {ways.named(end)}"] if end else []
    if isinstance(deed, Cast):
        parts.append(f"casts {deed.spell} on {scene.character(deed.target)}")
    elif isinstance(deed, Aimed):
        parts.append(f"{_mark(who)} {scene.character(deed.target)}")
    elif deed and deed != Spent():
        parts.append(f"acts ({deed.what})" if isinstance(deed, Other | Attempt) else _mark(who))
    return listed(parts) or _mark(who)


def _tallied(spells: Counter[str]) -> list[str]:
    return [f"{name} x{times}" if times > 1 else name for name, times in spells.items()]


def _hit_dice(hit_dice: HitDice) -> str:
    return "1/2" if hit_dice == HitDice(0) else f"{hit_dice.dice}{signed(hit_dice.plus)}"
