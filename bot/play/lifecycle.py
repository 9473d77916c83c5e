"""How trains begin and end."""

from msgspec import Struct

from bot.play import handover
from bot.play.draft import Draft
from bot.play.orders import Order
from bot.play.visit import Rider, Visit
from bot.play.work import Work
from bot.rules import director, limits, options
from bot.rules.actions import Call
from bot.rules.durations import duration_text
from bot.rules.events import Line, Style
from bot.rules.files.scenario import preset_scene
from bot.rules.recap import recap
from bot.rules.refusal import Refusal
from bot.rules.system import AnyScene
from bot.rules.table import Caller
from bot.store import posts, requests, servers, snapshots, trains
from bot.store.errors import Damaged
from bot.store.posts import Body
from bot.store.records import Paused, Seat, Train


class Start(Struct, tag=True, frozen=True):
    system: str
    preset: str = "default"
    speed: int | None = None

    def scene(self, work: Work) -> AnyScene:
        system = work.systems[self.system]
        scene = preset_scene(system, self.preset, work.rng)
        if self.speed is not None:
            director.change_speed(system, scene, self.speed)
        return scene


def check_may_start(work: Work, visit: Visit) -> None:
    role = servers.gm_role(work.tx, visit.server)
    if role and role not in visit.roles and not visit.manager:
        raise Refusal("On this server it takes the GM role to start a train. Ask someone who has it.")


def vacant(work: Work, id: int | None) -> bool:
    """Whether a new train may take this one's place: its game is over, or it cannot be read."""
    try:
        train = trains.load(work.tx, work.systems, id) if id else None
    except Damaged:
        return True
    return not train or bool(train.scene.result)


def open_train(work: Work, visit: Visit, scene: AnyScene, challenger: int | None = None) -> None:
    """Start a train with the visitor as its GM, or as a duel between them and a challenger."""
    tx, system = work.tx, work.systems[scene.system]
    _make_way(work, visit.channel)
    if trains.count_running(tx, visit.server) >= limits.TRAINS_PER_SERVER:
        raise Refusal(f"A server runs at most {limits.TRAINS_PER_SERVER} trains. End one with `/gm end`.")
    train = trains.create(tx, visit.server, visit.channel, system, scene)
    draft = Draft(work, train, rider := Rider(train, visit))
    if challenger:
        for seat in (train.seat(challenger), rider.seat):
            seat.duellist, seat.acted_at = True, work.now
        _deal_sides(scene, train.duellists)
        how = "A duel, with no GM. Tap Join for a crew, then Act."
    else:
        rider.seat.gm = True
        how = "Tap Join to get aboard, then Act. The GM taps Next round."
    draft.say(Line(f"All aboard: {system.title}", Style.TITLE), how, board=True)
    draft.commit()


def _make_way(work: Work, channel: int) -> None:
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


class Load(Order, frozen=True):
    """Replace the scene. Players keep the characters whose names they had."""

    snapshot: bytes
    filename: str

    def describe(self, rider: Rider) -> str:
        return f"replace the whole scene with the file {self.filename}"

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        train, scene = draft.train, snapshots.unpack(draft.work.systems, self.snapshot)
        draft.begin_action()
        owners = {who.name: who.owner for who in train.scene.characters}
        for who in scene.characters:
            who.owner = owners.get(who.name)
        train.scene, train.system = scene, draft.work.systems[scene.system]
        if train.duellists:
            if not train.system.duels:
                raise Refusal(f"{train.system.title} needs a GM, and this train is a duel.")
            _deal_sides(scene, train.duellists)
        train.running.round_due = draft.work.now + (train.running.every or 0)
        draft.say(Line(f"Loaded: {scene.title or train.system.title}", Style.TITLE), board=True)
        draft.commit()


class End(Order, frozen=True):
    def needs_gm(self, rider: Rider) -> bool:
        return not (rider.seat.duellist and rider.scene.result)

    def describe(self, rider: Rider) -> str:
        return "end the game with no result"

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        work, train = draft.work, draft.train
        draft.cancel_question()
        work.outcome.posted.update(posts.retire_boards(work.tx, train.id))
        story = recap(train.system, train.scene)
        draft.say(*story, aside="-# `/train log` and `/train replay` still tell this story.")
        for channel in set(trains.channels(work.tx, train.id)) - {draft.channel}:
            draft.post(channel, Body(story))
        train.ended_at = work.now
        draft.commit()
        trains.close(work.tx, train.id, work.now)


class Concede(Order, frozen=True):
    def needs_gm(self, rider: Rider) -> bool:
        return False

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        forfeit(draft, rider.seat, _opponent(rider), "concedes")


class Claim(Order, frozen=True):
    """Win against an opponent who has kept the game waiting for too long."""

    def needs_gm(self, rider: Rider) -> bool:
        return False

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        train, opponent = draft.train, _opponent(rider)
        if train.running.paused is Paused.BY_GM:
            raise Refusal("The clock is paused. `/gm resume` starts it again, and needs no consent.")
        if _holds_up(train, rider.seat, opponent):
            raise Refusal("The game is waiting for you, not for your opponent. Play on, or `/train concede`.")
        if requests.open_for(draft.work.tx, train.id, rider.visit.user, draft.work.now):
            raise Refusal("Your opponent is waiting for you to accept or decline a request. Do that first.")
        since = train.running.awaited_since if train.running.awaited == opponent.number else 0
        left = max(opponent.acted_at, since) + options.CLAIM_AFTER(train.scene) - draft.work.now
        if left > 0 and not train.scene.result:
            raise Refusal(
                f"Your opponent still has {duration_text(round(left))} to act. Claim the game then."
            )
        forfeit(draft, opponent, rider.seat, "has fallen silent")


def _holds_up(train: Train, seat: Seat, opponent: Seat) -> bool:
    fielded = {who.owner for who in train.scene.characters}
    if opponent.number not in fielded:
        return False
    return seat.number not in fielded or {who.owner for who in handover.waited_for(train)} == {seat.number}


def _opponent(rider: Rider) -> Seat:
    if not rider.opponent:
        raise Refusal("That is for the two players of a duel. A GM ends a train with `/gm end`.")
    return rider.opponent


def forfeit(draft: Draft, loser: Seat, winner: Seat, how: str) -> None:
    def called(seat: Seat) -> str:
        sides = (who.side for who in draft.train.scene.seen() if who.owner == seat.number and who.side)
        return next(sides, "The challenger" if seat.number == 1 else "The defender")

    draft.cancel_question()
    requests.drop_all(draft.work.tx, draft.train.id)
    result = f"{called(loser)} {how}. {called(winner)} wins."
    draft.run([Call(director.forfeit.name, None, {"user": loser.number, "result": result})], Caller())
    draft.commit()
