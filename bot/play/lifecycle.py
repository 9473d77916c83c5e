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
from bot.store import posts, servers, snapshots, trains
from bot.store.errors import Damaged
from bot.store.posts import Body
from bot.store.records import Seat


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
    if old := trains.bound_to(tx, visit.channel):
        if not vacant(work, old):
            raise Refusal("This channel already has a train. `/gm end` ends it, or start yours in a thread.")
        work.outcome.posted.update(posts.retire_boards(tx, old))
        trains.close(tx, old, work.now)
    if trains.count_running(tx, visit.server) >= limits.TRAINS_PER_SERVER:
        raise Refusal(f"A server runs at most {limits.TRAINS_PER_SERVER} trains. End one with `/gm end`.")
    train = trains.create(tx, visit.server, visit.channel, system, scene)
    draft = Draft(work, train, rider := Rider(train, visit))
    if challenger:
        _seat_duellists(scene, [train.seat(challenger), rider.seat], work.now)
        how = "A duel, with no GM. Tap Join for a crew, then Act."
    else:
        rider.seat.gm = True
        how = "Tap Join to get aboard, then Act. The GM taps Next round."
    draft.say(Line(f"All aboard: {system.title}", Style.TITLE), how, board=True)
    draft.commit()


def _seat_duellists(scene: AnyScene, seats: list[Seat], now: float) -> None:
    """With no GM to play them, a preset's sides go to the players."""
    sides = list(dict.fromkeys(who.side for who in scene.characters))
    for seat in seats:
        seat.duellist, seat.acted_at = True, now
    for seat, side in zip(seats[::-1] if len(sides) == 1 else seats, sides, strict=False):
        for who in scene.characters:
            if who.side == side:
                who.owner = seat.number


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
        fielded = any(who.owner == opponent.number for who in train.scene.characters)
        if fielded and {who.owner for who in handover.waited_for(train)} == {rider.seat.number}:
            raise Refusal("The game is waiting for you, not for your opponent. Tap Act, or `/train concede`.")
        since = train.running.awaited_since if train.running.awaited == opponent.number else 0
        left = max(opponent.acted_at, since) + options.CLAIM_AFTER(train.scene) - draft.work.now
        if left > 0 and not train.scene.result:
            raise Refusal(
                f"Your opponent still has {duration_text(round(left))} to act. Claim the game then."
            )
        forfeit(draft, opponent, rider.seat, "has fallen silent")


def _opponent(rider: Rider) -> Seat:
    if not rider.opponent:
        raise Refusal("That is for the two players of a duel. A GM ends a train with `/gm end`.")
    return rider.opponent


def forfeit(draft: Draft, loser: Seat, winner: Seat, how: str) -> None:
    def called(seat: Seat) -> str:
        sides = (who.side for who in draft.train.scene.seen() if who.owner == seat.number and who.side)
        return next(sides, "The challenger" if seat.number == 1 else "The defender")

    draft.cancel_question()
    result = f"{called(loser)} {how}. {called(winner)} wins."
    draft.run([Call(director.forfeit.name, None, {"user": loser.number, "result": result})], Caller())
    draft.commit()
