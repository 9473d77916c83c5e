"""How trains begin and end."""

from contextlib import suppress

from msgspec import Struct, structs

from bot.play import solo
from bot.play.context import Participant, RequestContext
from bot.play.editor import TrainEditor
from bot.play.gm_role import LacksGmRole
from bot.play.orders.base import Order
from bot.play.unit_of_work import UnitOfWork
from bot.rules.files.scenario import preset_scene
from bot.rules.gm import gm_actions
from bot.rules.model import limits
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.reports.recap import recap
from bot.rules.runtime.actions import Call
from bot.rules.runtime.table import Caller
from bot.store import posts, requests, servers, snapshots, trains
from bot.store.errors import Damaged
from bot.store.posts import Body
from bot.store.records import Seat, Train


class Start(Struct, frozen=True, tag="Start"):
    system: str
    preset: str = "default"
    speed: int | None = None

    def scene(self, work: UnitOfWork) -> AnyScene:
        system = work.systems[self.system]
        scene = preset_scene(system, self.preset, work.rng)
        if self.speed is not None:
            gm_actions.change_speed(system, scene, self.speed)
        return scene


def check_may_start(work: UnitOfWork, context: RequestContext) -> None:
    role = servers.gm_role(work.tx, context.server)
    if role and role not in context.roles and not context.manager:
        raise LacksGmRole(
            "On this server it takes the GM role to start a train. Ask someone who has it.", role
        )


def vacant(work: UnitOfWork, id: int | None) -> bool:
    """Whether a new train may take this one's place: it is over, abandoned or cannot be read."""
    try:
        train = trains.load(work.tx, work.systems, id) if id else None
    except Damaged:
        return True
    return not train or bool(train.scene.result) or solo.is_abandoned(train, work.now)


def open_train(
    work: UnitOfWork,
    context: RequestContext,
    scene: AnyScene,
    challenger: int | None = None,
    start: Start | None = None,
) -> None:
    """Start a train with the user as its GM, or as a duel between them and a challenger."""
    train, system = create_train(work, context, scene), work.systems[scene.system]
    editor = TrainEditor(work, train, participant := Participant(train, context))
    if challenger:
        for seat in (train.seat(challenger), participant.seat):
            seat.duellist, seat.acted_at = True, work.now
        _deal_sides(scene, train.duellists)
        scene.ends_on_win = True
        how = "A duel, with no GM. Tap Join for a crew, then Act."
    else:
        participant.seat.gm = True
        how = "Tap Join to get aboard, then Act. The GM taps Next round."
    if start:
        train.running.preset, train.running.speed = start.preset, start.speed
    told = [Line(f"All aboard: {system.title}", Style.TITLE, lasting=True), Line(how, lasting=True)]
    editor.log(*told)
    editor.post(context.channel, Body(told, pings=[1] if challenger else []), board=True, reply=True)
    editor.commit()


def create_train(work: UnitOfWork, context: RequestContext, scene: AnyScene) -> Train:
    _make_way(work, context.channel)
    if trains.count_running(work.tx, context.server) >= limits.TRAINS_PER_SERVER:
        _close_spent_games(work, context.server)
    if trains.count_running(work.tx, context.server) >= limits.TRAINS_PER_SERVER:
        raise Refusal(f"A server runs at most {limits.TRAINS_PER_SERVER} trains. End one with `/gm end`.")
    return trains.create(work.tx, context.server, context.channel, work.systems[scene.system], scene)


def _close_spent_games(work: UnitOfWork, server: int) -> None:
    """Games of `/play` are rarely ended by hand, and those left in threads must not use up the limit."""
    for id in trains.running_on(work.tx, server):
        with suppress(Damaged):
            train = trains.load(work.tx, work.systems, id)
            if train and train.running.game and vacant(work, id):
                work.outcome.posted.update(posts.retire_boards(work.tx, id))
                trains.close(work.tx, id, work.now)


def _make_way(work: UnitOfWork, channel: int) -> None:
    """Take a finished train off a channel. It ends if that was its last."""
    tx = work.tx
    if not (old := trains.bound_to(tx, channel)):
        return
    linked = len(trains.channels(tx, old)) > 1
    if not vacant(work, old):
        frees = "`/gm unlink` or `/gm end` frees it" if linked else "`/gm end` ends it"
        raise Refusal(f"This channel already has a train. {frees}, or start yours in a thread.")
    work.outcome.posted.update(posts.retire_boards(tx, old, channel if linked else None))
    trains.unbind(tx, channel)
    if not linked:
        trains.close(tx, old, work.now)


def _deal_sides(scene: AnyScene, duellists: list[Seat]) -> None:
    """With no GM to play them, a scene's sides go to the players. A lone side goes to the defender."""
    owners = {who.side: who.owner for who in scene.characters if who.owner}
    sides = [side for side in dict.fromkeys(who.side for who in scene.characters) if side not in owners]
    seats = [seat.number for seat in duellists if seat.number not in owners.values()]
    owners |= zip(sides, seats[-len(sides) :], strict=False)
    for who in scene.characters:
        who.owner = owners.get(who.side)


class Load(Order, frozen=True, tag="Load"):
    """Replace the scene. Players keep the characters whose names they had."""

    snapshot: bytes
    filename: str

    def describe(self, participant: Participant) -> str:
        return f"replace the whole scene with the file {self.filename}"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        train, scene = editor.train, snapshots.unpack(editor.work.systems, self.snapshot)
        if train.running.game:
            raise Refusal("A game of `/play` keeps its scene. End it first, or load the file in a thread.")
        editor.begin_action()
        owners = {who.name: who.owner for who in train.scene.characters}
        for who in scene.characters:
            who.owner = owners.get(who.name)
        train.scene, train.system = scene, editor.work.systems[scene.system]
        train.running.attempts = []
        if train.duellists:
            if not train.system.duels:
                raise Refusal(f"{train.system.title} needs a GM, and this train is a duel.")
            _deal_sides(scene, train.duellists)
            scene.ends_on_win = True
        editor.begin_afresh()
        editor.say(
            Line(f"Loaded: {scene.title or train.system.title}", Style.TITLE), board=True, lasting=False
        )
        editor.commit()


class End(Order, frozen=True, tag="End"):
    def needs_gm(self, participant: Participant) -> bool:
        seat, over = participant.seat, bool(participant.scene.result)
        if seat.player and not (over or seat.number == 1 or participant.train.playing == [seat.number]):
            raise Refusal(
                "Only whoever started this game can end it. `/character orders` with auto bows out."
            )
        return not (seat.player or (seat.duellist and over))

    def describe(self, participant: Participant) -> str:
        return "end the game with no result"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        work, train = editor.work, editor.train
        editor.cancel_question()
        work.outcome.posted.update(posts.retire_boards(work.tx, train.id))
        story = recap(train.system, train.scene)
        editor.say(*story, aside="-# `/train log` and `/train replay` still tell this story.")
        for channel in set(editor.posts.channels) - {editor.channel}:
            editor.post(channel, Body([structs.replace(line, lasting=True) for line in story]))
        train.ended_at = work.now
        editor.commit()
        trains.close(work.tx, train.id, work.now)


def forfeit(editor: TrainEditor, loser: Seat, winner: Seat, how: str) -> None:
    def called(seat: Seat) -> str:
        sides = (who.side for who in editor.train.scene.seen() if who.owner == seat.number and who.side)
        return next(sides, "The challenger" if seat.number == 1 else "The defender")

    editor.cancel_question()
    requests.drop_all(editor.work.tx, editor.train.id)
    result = f"{called(loser)} {how}. {called(winner)} wins."
    editor.run([Call(gm_actions.forfeit.name, None, {"user": loser.number, "result": result})], Caller())
    editor.commit()
