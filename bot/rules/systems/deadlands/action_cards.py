"""Action cards, and whose turn they make it. The hidden lie in wait, and get a card once revealed."""

from bot.rules.rulings.conditions import has
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import bonuses, chips
from bot.rules.systems.deadlands.state import HELPLESS, PACK, Hand, Hero, Scene, State, swade
from bot.rules.train import presence

JOKER_BONUS = 2
_RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
_SUITS = "♣♦♥♠"
_FIRST_SIX = _RANKS.index("6") * len(_SUITS)
_FIRST_JOKER = len(_RANKS) * len(_SUITS)


def card_name(card: int) -> str:
    rank, suit = divmod(card, len(_SUITS))
    return "Joker" if card >= _FIRST_JOKER else _RANKS[rank] + _SUITS[suit]


def holder(hero: Hero) -> int | str:
    """A group of Extras shares a card. Anyone else has their own."""
    return hero.group if hero.group and hero.sheet.extra else hero.id


def hand_of(scene: Scene, hero: Hero) -> Hand | None:
    if hero.hidden:
        return None
    wanted = holder(hero)
    for hand in scene.state.hands:
        if hand.holder == wanted:
            return hand
    return None


def joker(scene: Scene, hero: Hero) -> int:
    """What their card adds to trait and damage rolls."""
    hand = hand_of(scene, hero)
    return JOKER_BONUS if hand and hand.card >= _FIRST_JOKER else 0


def in_the_fight(scene: Scene) -> dict[int | str, list[Hero]]:
    """Everyone who is due a card, by who holds it. In SWADE, so is someone who is bleeding out."""
    holders: dict[int | str, list[Hero]] = {}
    for who in scene.seen():
        if presence.in_the_fight(who) or (who.sheet.bleeding and swade(scene)):
            holders.setdefault(holder(who), []).append(who)
    return holders


def order(scene: Scene) -> list[tuple[Hand, list[Hero]]]:
    holders = in_the_fight(scene)
    return [(hand, holders[hand.holder]) for hand in scene.state.hands if hand.holder in holders]


def up(scene: Scene) -> list[Hero]:
    open_hands = (members for hand, members in order(scene) if not (hand.done or hand.held))
    return next(filter(None, map(yet_to_act, open_hands)), [])


def yet_to_act(members: list[Hero]) -> list[Hero]:
    return [who for who in members if not (who.sheet.turn.over or has(who, *HELPLESS))]


def called(hero: Hero) -> str:
    """The name on their card."""
    return str(hero) if holder(hero) == hero.id or hero.hidden else hero.group


def gather(state: State, table: Table) -> None:
    """Take in last round's cards, and reshuffle after a Joker. A deck cannot run out without one."""
    if any(card >= _FIRST_JOKER for card in (*state.dealt, *(hand.card for hand in state.hands))):
        state.deck = list(PACK)
        table.note("The deck is reshuffled after the Joker.")
    state.dealt, state.hands = [], []


def deal(scene: Scene, table: Table, *, late: bool = False) -> None:
    """Deal to everyone who has no card yet this round."""
    state = scene.state
    forget(scene)
    served = {hand.holder for hand in state.hands}
    for key, (first, *_) in in_the_fight(scene).items():
        if key not in served:
            state.hands.append(Hand(key, card := _card_for(scene, table, first)))
            if card >= _FIRST_JOKER:
                _jokers_wild(scene, table, first)
            elif late:
                table.note(f"{called(first)} is dealt in: {card_name(card)}.")
    state.hands.sort(key=lambda hand: -hand.card)


def forget(scene: Scene) -> None:
    """Drop the cards of those who have left the scene."""
    present = {holder(who) for who in scene.characters}
    scene.state.hands = [hand for hand in scene.state.hands if hand.holder in present]


def draw_again(scene: Scene, table: Table, hero: Hero, hand: Hand) -> None:
    card, was = _draw(scene.state, table), hand.card
    hand.card = max(card, was)
    table.say(f"{called(hero)} draws {card_name(card)}, and keeps {card_name(hand.card)}.")
    if card >= _FIRST_JOKER > was:
        _jokers_wild(scene, table, hero)
    scene.state.hands.sort(key=lambda one: -one.card)


def _jokers_wild(scene: Scene, table: Table, hero: Hero) -> None:
    """In SWADE a Joker also gives a Benny to each Wild Card on that side, and for a foe to the Marshal."""
    table.say(f"{called(hero)} draws a Joker: +2 to trait and damage rolls this round.")
    if not swade(scene):
        return
    players = chips.is_player(scene, hero)
    side = [who for who in scene.characters if chips.is_player(scene, who) == players and not who.sheet.extra]
    for who in side:
        chips.draw(scene, table, who.sheet)
    if players:
        table.note("Joker's Wild: a Benny for every player.")
    else:
        chips.draw(scene, table, scene.state.marshal)
        table.note("Joker's Wild: a Benny for the Marshal and each foe Wild Card.")


def _card_for(scene: Scene, table: Table, hero: Hero) -> int:
    """Level Headed comes before Quick. The Incapacitated draw without their Edges."""
    card = _draw(scene.state, table)
    if hero.sheet.incapacitated:
        return card
    for _ in range(min(3, bonuses.bonus(scene, hero, "deal", "draw").total)):
        card = max(card, _draw(scene.state, table))
    while card < _FIRST_SIX and bonuses.bonus(scene, hero, "deal", "low card"):
        card = _draw(scene.state, table)
    return card


def _draw(state: State, table: Table) -> int:
    """An empty deck takes back earlier rounds' cards. A round that uses all 54 opens another pack."""
    if len(state.dealt) == len(PACK):
        state.dealt = []
    if not state.deck:
        state.deck = [card for card in PACK if card not in state.dealt]
        table.note("The deck runs out, and is reshuffled.")
    card = table.pick(state.deck, "Action card")
    state.deck.remove(card)
    state.dealt.append(card)
    return card
