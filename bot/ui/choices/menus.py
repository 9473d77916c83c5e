"""The private menus behind Act. They hold no state: each button says what it is for."""

from bot.play.context import Participant
from bot.play.orders import rulings
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.reports import surroundings
from bot.rules.reports.view import board_of
from bot.rules.runtime import budget
from bot.rules.runtime.actions import Rank
from bot.rules.runtime.actors import callable_names, controlled
from bot.rules.runtime.menu import Move, rank
from bot.rules.text.wording import listed
from bot.ui.choices.actor import CHANGED, Actor
from bot.ui.choices.paging import key_of, paged
from bot.ui.choices.suggesting import Suggested
from bot.ui.picture import draw
from bot.ui.render import board as words
from bot.ui.render.parts import DANGER, PRIMARY, SECONDARY, SUCCESS, Button, Part
from bot.ui.render.text import clip, escape

_FIRST_PAGE = 6
_SHORT = 4
"""So few actions are all shown, rare or not."""
_LATER_PAGE = 15
_REASONS = 3
_CUT_SHORT = "This scene is too crowded for me to try every choice. `/do` takes any of them."
_RULINGS = 3
_HURRIED = 0.12
"""With fewer seconds than this, as when servers are queueing, the first page gives no ranges of chances."""
BUSY = "I am busy, so a button that ends in … shows its chances once you tap it."


def opening_menu(participant: Participant) -> list[Part]:
    """What Act opens: the menu of whoever is likeliest, or else the choice of who acts."""
    actor = Actor.likeliest(participant)
    return action_menu(actor) if actor else actor_menu(participant, 0)


def still_up(participant: Participant) -> bool:
    """Whether it is the turn of someone whom the user plays and nothing is being asked."""
    scene, seat = participant.scene, participant.seat
    theirs = (seat.number, None) if seat.gm else (seat.number,)
    up = any(who.owner in theirs and not who.auto for who in participant.system.up(scene))
    return up and not (scene.result or participant.train.running.pending)


def action_menu(actor: Actor) -> list[Part]:
    """The likeliest few actions, under a word on how things stand."""
    participant, scene, train = actor.participant, actor.participant.scene, actor.participant.train.id
    hurried = budget.left() < _HURRIED
    suggested = budget.attempt(lambda: Suggested.of(actor), 0.6)
    first, later = _pages(actor)
    buttons = [_entry(actor, move, hurried=hurried) for move in first]
    others = [Button.to(f"More ({len(later)})", "more", train, actor.code, 0)] if later else []
    if actor.leader and rulings.has_gm(participant) and participant.system.able(scene, actor.leader):
        others.append(Button.to("Try something…", "try", train, actor.code))
    notes = surroundings.lines(participant.system, participant.scene, actor.leader)
    reasons = actor.why_missing()
    notes += reasons[:_REASONS] if first or reasons else [_idle(participant)]
    if actor.cut_short:
        notes.append(_CUT_SHORT)
    if hurried and any(button.label.endswith("…") for button in buttons):
        notes.append(BUSY)
    leading = _rulings(participant)
    if suggested:
        if suggested.reason:
            notes.append(f"★ {suggested.members[0].name} {suggested.reason}.")
        leading = (*leading, suggested.button())
    state = [actor.heading(), *(f"-# {escape(note)}" for note in notes)]
    return [*state, leading, tuple(buttons), (*others, *_footer(actor))]


def more_menu(actor: Actor, page: int) -> list[Part]:
    """The actions that the first page has no room for."""
    if not (later := _pages(actor)[1]):
        return action_menu(actor)
    here = (actor.participant.train.id, actor.code)
    buttons = paged(
        later,
        page,
        lambda move: _entry(actor, move),
        lambda label, page: Button.to(label, "more", *here, page),
        _LATER_PAGE,
    )
    hint = "-# Each chance is for succeeding with nothing spent. `/odds` has the risks."
    return [actor.heading(), hint, buttons, (Button.to("Back", "actor", *here),)]


def move_menu(actor: Actor, name: str, page: int, heading: str = "") -> list[Part]:
    """The ways to take one action. `heading` is the key of the button that opened it."""
    legal, whole = actor.ways_to(name)
    if not (ways := [move for move in legal if heading in ("", key_of(move.heading))]):
        raise Refusal(CHANGED)
    first, here = ways[0], (actor.participant.train.id, actor.code)
    aim = first.aim if len({move.aim for move in ways}) == 1 else ""
    buttons = paged(
        ways,
        page,
        lambda move: actor.button(move.label or move.heading, [move], told=aim),
        lambda label, page: Button.to(label, "moves", *here, name, page, heading),
    )
    about = [actor.heading(), escape(first.offer.heading or first.action.help)]
    if aim and any("%" in button.label for button in buttons):
        about.append(f"-# Each figure is the chance {escape(aim)}.")
    return [*about, "" if whole else f"-# {_CUT_SHORT}", buttons, (Button.to("Back", "actor", *here),)]


def cost_menu(actor: Actor, move: Move, after: int) -> list[Part]:
    """Asks before something that cannot be taken back."""
    here, key = (actor.participant.train.id, actor.code), key_of(move.call.args)
    go = Button.to(f"Yes: {move.name}", "move", *here, move.action.name, key, after, style=DANGER)
    question = f"**{escape(move.name)}?**\n{escape(move.cost(actor.participant.scene))}"
    return [question, (go, Button.to("Back", "actor", *here))]


def cost_menu_by_key(actor: Actor, name: str, key: str, after: int) -> list[Part]:
    return cost_menu(actor, actor.move(name, key), after)


def board_menu(participant: Participant, who: str, pictures: bool) -> list[Part]:
    board = board_of(participant.system, participant.scene)
    picture = draw(board) if pictures else None
    train = participant.train.id
    back = Button.to("Back", "actor", train, who) if who else Button.to("Back", "actors", train, 0)
    return [picture or words.train_text(board), words.play_text(board, picture), (back,)]


def actor_menu(participant: Participant, page: int) -> list[Part]:
    """Those whose turn it is come first, and those who are out of the fight last."""
    system, scene, train = participant.system, participant.scene, participant.train.id
    up = system.up(scene)
    casts = callable_names(controlled(participant.scene, participant.caller()))

    def place(item: tuple[str, list[Anyone]]) -> tuple[bool, bool]:
        return not any(who in up for who in item[1]), not any(system.able(scene, who) for who in item[1])

    def button(item: tuple[str, list[Anyone]]) -> Button:
        name, members = item
        style = PRIMARY if any(who in up for who in members) else SECONDARY
        label = f"{name} (all {len(members)})" if len(members) > 1 else name
        return Button.to(label, "actor", train, Actor(participant, members).code, style=style)

    distinct = list(
        {Actor(participant, item[1]).code: item for item in sorted(casts.items(), key=place)}.values()
    )
    others = (Button.to("Show board", "board", train, ""), *_for_the_table(participant))
    if Actor(participant, []).headings():
        others = (Button.to("The train itself", "actor", train, 0), *others)
    buttons = paged(distinct, page, button, lambda label, page: Button.to(label, "actors", train, page))
    state = (f"-# {escape(note)}" for note in surroundings.lines(system, scene, None))
    return [_rulings(participant), "**Who acts?**", *state, buttons, others]


def _pages(actor: Actor) -> tuple[list[Move], list[Move]]:
    """The headings on the first page, and those behind More. One is never left there alone."""
    legal = actor.headings()
    ranks = {move.action.name: rank(move.action, actor.participant.scene, actor.leader) for move in legal}
    legal.sort(key=lambda move: ranks[move.action.name])
    closing = [move for move in legal if ranks[move.action.name] is Rank.CLOSING]
    others = [move for move in legal if ranks[move.action.name] is not Rank.CLOSING]
    usual = sum(ranks[move.action.name] is not Rank.RARE for move in others)
    room = min(usual or _FIRST_PAGE, _FIRST_PAGE)
    if len(others) <= max(room + 1, _SHORT):
        room = len(others)
    return [*others[:room], *closing], others[room:]


def _entry(actor: Actor, first: Move, *, hurried: bool = False) -> Button:
    """A button that plays at once has its chance even in a hurry, so that nobody rolls blind."""
    ways = actor.ways_under(first, most=2 if hurried else None)
    if len(ways) == 1:
        return actor.button(first.name, ways)
    return actor.button(first.heading, ways, figured=not hurried)


def _rulings(participant: Participant) -> tuple[Button, ...]:
    """What waits for this user: proposals to rule on, or a ruling to roll."""
    train, style, buttons = participant.train.id, SUCCESS, []
    if participant.seat.gm and (awaited := participant.system.referee.awaited(participant.scene)):
        buttons.append(Button.to(f"Rule on: {clip(awaited[1], 30)}", "declared", train, style=style))
    label, verb = ("Rule on", "rule") if participant.seat.gm else ("See the ruling", "ruling")
    for attempt in rulings.waiting(participant)[:_RULINGS]:
        buttons.append(Button.to(f"{label}: {clip(attempt.what, 30)}", verb, train, attempt.id, style=style))
    return tuple(buttons)


def _idle(participant: Participant) -> str:
    if not controlled(participant.scene, participant.caller()):
        return "You have no character here. Tap Join to get aboard."
    if up := [who.name for who in participant.system.up(participant.scene) if not who.hidden]:
        return f"Nothing to do right now. Up: {listed(up, most=4)}."
    if not participant.scene.round:
        return "Nothing to do right now. Play starts with round 1."
    return "Nothing to do right now."


def _footer(actor: Actor) -> tuple[Button, ...]:
    participant, train = actor.participant, actor.participant.train.id
    mine = controlled(participant.scene, participant.caller())
    buttons = []
    if not mine:
        join = "party" if participant.train.running.game else "join"
        buttons.append(Button.to("Join", join, train, style=SUCCESS))
    elif mine != actor.members[:1]:
        buttons.append(Button.to("Someone else", "actors", train, 0))
    if actor.members and not participant.seat.gm:
        buttons.append(Button.to("Orders", "orders", train, actor.code))
    return *buttons, Button.to("Show board", "board", train, actor.code), *_for_the_table(participant)


def _for_the_table(participant: Participant) -> tuple[Button, ...]:
    if not participant.directs:
        return ()
    return (Button.to("Next round", "next", participant.train.id, participant.scene.round),)
