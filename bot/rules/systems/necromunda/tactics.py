"""Tactics cards. Highball keeps their names secret until they are played; the players apply their effects."""

import re
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Acts, Help, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.gangs import commanded, crew, gang_of, gangs, player_of, rival
from bot.rules.systems.necromunda.state import MOST_CARDS, Fighter, Gang, Scene
from bot.rules.text.names import clean_name, matches
from bot.rules.text.wording import counted

CHOSEN = 3
CREDITS_A_CARD = 100
_BLANK = ""
_SHOWN = "The card is shown to everyone, and leaves your hand for good."


def crew_value(scene: Scene, gang: Gang) -> int:
    return sum(who.sheet.credits for who in crew(scene, gang))


def extra_cards(scene: Scene, gang: Gang) -> int:
    other = rival(scene, gang)
    gap = crew_value(scene, other) - crew_value(scene, gang) if other else 0
    return max(0, gap) // CREDITS_A_CARD


def may_hold(scene: Scene, gang: Gang) -> int:
    return max(0, min(MOST_CARDS, CHOSEN + extra_cards(scene, gang)) - len(gang.played))


def check_hand(scene: Scene, gang: Gang, held: int) -> None:
    if held > (allowed := may_hold(scene, gang)):
        raise Refusal(
            f"That makes {counted(held, 'tactics card')}, and you may hold {allowed}. "
            f"Note fewer with `/necromunda tactics`. {allowances(scene)}"
        )


def deal(scene: Scene, table: Table) -> None:
    """Announce the counts. The crews may have changed since a hand was noted, so trim any that is too big."""
    if any(gang.hand for gang in gangs(scene)) or not any(who.auto for who in scene.seen()):
        table.note(allowances(scene))
    for gang in gangs(scene):
        if len(gang.hand) > (allowed := may_hold(scene, gang)):
            del gang.hand[allowed:]
            table.say(f"{gang.name} noted too many cards, and keep the first {allowed}.")


def allowances(scene: Scene) -> str:
    def allowance(gang: Gang) -> str:
        extra = extra_cards(scene, gang)
        cards = f"{CHOSEN} chosen{f' and {extra} at random' if extra else ''}"
        return f"{gang.name} ({crew_value(scene, gang)} credits) get {cards}"

    return f"Tactics cards: {'; '.join(map(allowance, gangs(scene)))}."


def redact(scene: Scene) -> None:
    for gang in scene.state.gangs:
        gang.hand = [_BLANK] * len(gang.hand)


def _offers(scene: Scene, who: Fighter) -> list[Offer]:
    if not (held := len(gang_of(scene, who).hand)):
        return [] if scene.round else [Offer("")]
    plays = [Offer(f"Play your card {n}", {"play": str(n)}, confirm=_SHOWN) for n in range(1, held + 1)]
    return [Offer("Look at your cards"), *plays]


@action(
    "Note your tactics cards in secret, look at them, or play one",
    name="tactics",
    label="Tactics cards",
    rule="tactics-cards",
    odds=False,
    acts=Acts.SIDE,
    offers=_offers,
    peeks=True,
    rank=lambda scene, _: Rank.RARE if scene.round else Rank.LIKELY,
)
def tactics(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    cards: Annotated[str, Help("All your cards' names, with commas between")] = "",
    play: Annotated[str, Help("The name or number of the card to reveal")] = "",
) -> None:
    gang = commanded(scene, table, who)
    if cards and play:
        raise Refusal("Note your cards or play one, but not both at once.")
    if cards:
        _note(scene, table, gang, cards)
    elif play:
        _play(table, gang, play)
    else:
        table.whisper(allowances(scene))
    if player_of(scene, gang) not in (None, table.caller.user):
        table.whisper(f"{gang.name} hold {counted(len(gang.hand), 'card')}, which only their player sees.")
    elif gang.hand:
        hand = (f"{number}. {name or '(name not exported)'}" for number, name in enumerate(gang.hand, 1))
        table.whisper(f"Your cards: {'; '.join(hand)}")
    elif not play:
        table.whisper(
            "You hold no cards, and can play without. To note some before your first activation, use "
            "`/necromunda tactics cards:First card, Second card`."
        )


def _note(scene: Scene, table: Table, gang: Gang, typed: str) -> None:
    """A first hand may be noted until the gang first acts, and one that an export has blanked at any time."""
    just_in_time = scene.round == 1 and not (gang.activated or gang.hand or gang.played)
    if scene.round and not (just_in_time or table.caller.gm or _BLANK in gang.hand):
        raise Refusal("Tactics cards are chosen before the battle, and it has begun.")
    names = [clean_name(name, "card's name") for name in re.split(r"[,;\n]", typed) if name.strip()]
    if not names:
        raise Refusal("Give the cards' names, with commas between.")
    check_hand(scene, gang, len(names))
    gang.hand = names
    table.title(f"{gang.name} hold {counted(len(names), 'tactics card')}, face down")
    table.note(allowances(scene))


def _play(table: Table, gang: Gang, typed: str) -> None:
    numbered = {str(number): name for number, name in enumerate(gang.hand, 1)}
    found = [numbered[typed.strip()]] if typed.strip() in numbered else matches(typed, gang.hand)
    if len(found) != 1:
        # The hand is not listed, since the GM can ask on a player's behalf.
        raise Refusal("That does not name one card in the hand. `/necromunda tactics` shows it, numbered.")
    gang.hand.remove(found[0])
    gang.played.append(found[0])
    table.title(f"{gang.name} play a tactics card{found[0] and f': {found[0]}'}")
    table.note("Apply its effect yourselves, with modifier or the /gm commands.")
