"""Starting and joining a game of `/play`."""

from dataclasses import dataclass

from bot.play import solo
from bot.play.context import Participant, RequestContext
from bot.play.editor import TrainEditor
from bot.play.orders.base import Order
from bot.play.orders.lifecycle import check_may_start, create_train, vacant
from bot.play.posting.announcer import Telling
from bot.play.unit_of_work import UnitOfWork
from bot.rules.autoplay import joining, steps
from bot.rules.files.scenario import preset_scene
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.actions import Call
from bot.rules.text.names import same_name
from bot.rules.text.wording import listed
from bot.store import saved, trains
from bot.store.database import rehearsal
from bot.store.posts import Body
from bot.store.records import Game


@dataclass(frozen=True)
class NewGame:
    system: str
    preset: str | None = None
    difficulty: str = "normal"
    sheet: str = ""


def needs_thread(work: UnitOfWork, context: RequestContext, new: NewGame) -> bool:
    """Whether another train is played in this channel. If so, refuse now what a new thread would refuse."""
    id = trains.bound_to(work.tx, context.channel) if context.parent else None
    if vacant(work, id if context.parent else trains.find(work.tx, context.server, context.channel, None)):
        return False
    with rehearsal(work.tx):
        start(
            work.trial(),
            RequestContext(0, context.server, 0, context.user, manager=context.manager, roles=context.roles),
            new,
        )
    return True


def start(work: UnitOfWork, context: RequestContext, new: NewGame, *, moved: bool = False) -> None:
    """`moved` says that the context's channel is a new thread, and not where the command was given."""
    check_may_start(work, context)
    system = work.systems[new.system]
    preset = solo.find_scene(system, new.preset).preset
    scene = preset_scene(system, preset, work.rng, new.difficulty)
    member = joining.member_for(system, scene, new.sheet) if new.sheet.strip() else None
    for one in saved.characters(work.tx, context.user, context.server, system.key):
        if same_name(one.name, new.sheet):
            member = {"name": one.name, "sheet": one.sheet}
    stock = not member or joining.is_stock(system, scene, str(member["sheet"]))
    train = create_train(work, context, joining.set_up(system, scene, 1, member, work.rng))
    participant = Participant(train, context)
    theirs = [who for who in train.scene.characters if who.owner == participant.seat.number]
    participant.seat.player, participant.seat.sheet = True, new.sheet
    train.running.preset = preset
    train.running.game = Game(new.difficulty, theirs[0].side, work.now, own_sheets=not stock)
    editor = TrainEditor(work, train, participant)
    editor.log(*(told := _opening(train.scene, theirs, new.difficulty)))
    editor.post(
        context.channel,
        Body(told, pings=[participant.seat.number] if moved else []),
        board=True,
        reply=not moved,
    )
    editor.commit(played=True)


def _opening(scene: AnyScene, theirs: list[Anyone], difficulty: str) -> list[Line]:
    side = theirs[0].side
    allies = [who for who in scene.seen() if who.side == side and who not in theirs]
    beside = (
        f" The bot plays {listed(allies, most=6)} beside you, until a friend taps Join." if allies else ""
    )
    you = theirs[0].name if len(theirs) == 1 else side
    title = Line(f"{scene.title or 'All aboard'} ({difficulty})", Style.TITLE, lasting=True)
    return [title, Line(f"You play {you}.{beside}", lasting=True)]


class TakePlace(Order, frozen=True, tag="TakePlace"):
    """Take over a member of the party from the bot."""

    who: int

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        train, game = editor.train, editor.train.running.game
        free = joining.open_places(train.system, train.scene, game.side) if game else []
        if train.scene.result or not (who := next((one for one in free if one.id == self.who), None)):
            raise Refusal("That place is no longer free. Tap Join again to see who is.")
        solo.check_room(participant)
        participant.seat.player, participant.seat.last_used = True, who.name
        editor.run([Call(steps.take_place.name, who.id)], participant.caller(), telling=Telling(act=True))
        editor.commit(played=True)
