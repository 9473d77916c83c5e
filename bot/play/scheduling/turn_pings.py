"""Calling whoever is up, and reminding them once."""

from bot.play import by_post, history, questions
from bot.play.posting.post_writer import PostWriter
from bot.play.self_play import schedule
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model import options
from bot.rules.model.events import Line, Style
from bot.rules.model.scene import Anyone
from bot.rules.text.wording import listed
from bot.store.posts import Body, Tap
from bot.store.records import Game, Seat, Train


def waited_for(train: Train) -> list[Anyone]:
    """Whoever must answer an open question, or else whoever is up."""
    if train.ended_at or train.scene.result:
        return []
    if train.running.pending:
        asked = {one.pending.question.who for one in questions.in_public(train)}
        return [who for who in train.scene.characters if who.id in asked]
    return [who for who in train.system.up(train.scene) if not who.hidden]


def note_turns(train: Train) -> None:
    """Record whose turns have just ended, so that the buttons of those turns stop working."""
    running = train.running
    up = [who.id for who in train.system.up(train.scene) if not who.auto]
    ended = {who.owner for who in train.scene.characters if who.id in running.up and who.id not in up}
    for seat in running.seats:
        if seat.number in ended or (seat.gm and None in ended):
            seat.turn_ended_in = train.revision
    running.up = up


def newly_ready(train: Train, game: Game, acting: Seat | None) -> set[int]:
    """The seats that need a menu: their turn has just come, or they have acted and it goes on."""
    busy = train.scene.result or train.running.pending or schedule.about_to_move(train)
    up = [] if busy else train.system.tactician.due(train.scene)
    ready = {who.owner for who in up if who.owner and schedule.by_hand(who)}
    had_menus, game.ready = set(game.ready) - {acting and acting.number}, sorted(ready)
    return ready - had_menus


def call_next(work: UnitOfWork, train: Train, by: Seat | None, *, played: bool) -> Body | None:
    """Note whom play now waits for. If that has changed, give the post that calls them."""
    running, pings = train.running, options.PINGS(train.scene)
    if options.BY_POST(train.scene):
        _await_everyone(work, train)
        return None
    friends = running.game and len(train.playing) > 1
    if not (train.duellists or friends or pings == "on"):
        running.awaited = running.reminder_due = None
        return None
    if train.duellists and not train.scene.round and (call := _call_to_deploy(work, train)):
        return call if pings != "off" else None
    if schedule.about_to_move(train):
        return None
    owners = {who.owner for who in waited_for(train) if not who.auto}
    seat = owners.pop() if len(owners) == 1 else None
    changed, acting = seat != running.awaited, bool(by and by.number == seat)
    if not (changed or (acting and played)):
        return None
    running.awaited, running.awaited_since, running.reminder_due = seat, work.now, None
    if not (seat and train.user_at(seat)) or pings == "off":
        return None
    if (wait := options.REMINDER(train.scene)) and not running.game:
        running.reminder_due = work.now + wait
    if acting or running.pending:  # A question has its own ping.
        return None
    news = [] if running.game else history.news_since_acting(work, train, seat)
    return Body([_up_line(train), *news], ping=seat, act=True)


def _call_to_deploy(work: UnitOfWork, train: Train) -> Body | None:
    """In a duel, call both players once both have a crew."""
    running, seats = train.running, [seat.number for seat in train.duellists]
    fielded = {who.owner for who in train.scene.characters}.issuperset(seats)
    newly, running.crews_in = fielded and not running.crews_in, fielded
    if not newly:
        return None
    running.awaited, running.awaited_since = None, work.now
    told = [
        Line("Both crews are in", Style.TITLE),
        Line("Tap Set up to see your cards and deploy. The battle starts when you both have."),
    ]
    return Body(told, pings=seats, buttons=[Tap("Set up", "act", [train.id], primary=True)])


def _await_everyone(work: UnitOfWork, train: Train) -> None:
    """In play by post the round's own post calls everyone, so only their reminder is set here."""
    running = train.running
    if running.round_posted_in == train.revision and options.PINGS(train.scene) != "off":
        wait = options.REMINDER(train.scene)
        running.awaited, running.reminder_due = None, wait and work.now + wait


def reminder(train: Train) -> Body:
    still = Line("The table is still waiting for you.")
    if options.BY_POST(train.scene):
        late = [seat for seat in dict.fromkeys(who.owner for who in by_post.yet_to_act(train)) if seat]
        return Body([Line(f"Round {train.scene.round}", Style.TITLE), still], pings=late, act=True)
    return Body([_up_line(train), still], ping=train.running.awaited, act=True)


def send(writer: PostWriter, call: Body) -> None:
    """Post a call in each channel where one of those it pings plays."""
    for channel, seats in writer.by_channel(call.called).items():
        copy = Body(call.lines, act=call.act, buttons=call.buttons, ping=call.ping)
        copy.pings = [seat for seat in seats if seat != call.ping]
        writer.add(channel, copy)


def _up_line(train: Train) -> Line:
    names = listed(waited_for(train), "or", most=6)
    return Line(f"{'A question for' if train.running.pending else 'Your turn:'} {names}", Style.TITLE)
