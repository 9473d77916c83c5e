"""What every system shares: the cars, the speed, the round, and who stands where."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct, field

from bot.rules.model import limits
from bot.rules.model.objectives import Ending, Exit, Objective, Players
from bot.rules.model.perks import MOST_PERKS, Perk
from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Feature, Run, Terrain
from bot.rules.model.rulings import Condition, EffectText, SheetMove, TargetNumber
from bot.rules.model.terms import Amount as Amount
from bot.rules.model.terms import Distance
from bot.rules.model.terms import Name as Name
from bot.rules.model.terms import Round as Round
from bot.rules.model.terms import Speed as Speed
from bot.rules.model.terms import Text as Text
from bot.rules.model.terms import Zone as Zone
from bot.rules.model.things import Thing
from bot.rules.text.secrecy import veil
from bot.rules.text.wording import counted

SheetT = TypeVar("SheetT")
StateT = TypeVar("StateT")


class Car(Struct):
    """One vehicle. Its number changes when cars are added or removed ahead of it; its `id` never does."""

    id: int
    kind: str
    name: Name = ""
    features: list[str] = field(default_factory=list)
    adrift: Speed | None = None
    """Set on the first car of an uncoupled section, to that section's speed."""
    run: Run | None = None
    """And on that car, how far the section has come, once a round has ended."""


class Character(Struct, Generic[SheetT]):
    """Someone in the scene. Write `f"{who}"` and never `who.name` in a text: it keeps the hidden secret."""

    id: int
    name: Name
    sheet: SheetT
    car: int
    """The car's number, from 1 at the front."""
    zone: Zone
    side: Name = ""
    group: Name = ""
    owner: int | None = None
    """The player's user id. The GM's characters have none."""
    hidden: bool = False
    asks: bool = True
    """Whether the player wants to be asked questions, rather than take every default."""
    conditions: Annotated[list[Condition], Meta(max_length=limits.CONDITIONS)] = field(default_factory=list)
    moves: Annotated[list[SheetMove], Meta(max_length=limits.MOVES)] = field(default_factory=list)
    perks: Annotated[list[Name], Meta(max_length=MOST_PERKS)] = field(default_factory=list)
    """The scenario's own perks that they hold. The system's are on the sheet."""
    auto: bool = False
    """Whether the bot plays them."""
    order: Text = ""
    """A standing order, as `autoplay.orders` reads it."""
    exit: Exit = Exit.NONE

    @property
    def condition_modifier(self) -> int:
        return sum(condition.modifier for condition in self.conditions) if self.conditions else 0

    def __str__(self) -> str:
        return veil(self.name) if self.hidden else self.name


class Hazard(Struct, kw_only=True, omit_defaults=True):
    """One row of a hazard table, or an event fixed to a round. Its effects apply in this order."""

    roll: int | Name = 0
    """A total, or a span of totals such as "6-8"."""
    round: Round = 0
    name: Name = ""
    text: Text = ""
    speed: Amount = 0
    floor: Speed = 0
    ceiling: Speed = limits.SPEED
    conditions: dict[str, Amount] = field(default_factory=dict)
    rule: str = ""
    check: Name = ""
    """The trait that everyone it reaches rolls, for the effect of their `success` or `failure`."""
    tn: TargetNumber | None = None
    success: EffectText = ""
    failure: EffectText = ""
    effect: EffectText = ""
    """What happens to everyone it reaches, with no check."""
    zones: list[Zone] = field(default_factory=list)
    """Whom its rule, check or effect reaches. None named means everyone aboard."""
    random: bool = False
    """Whether it reaches just one of them, picked at random."""
    scenery: Terrain | None = None
    """What the picture shows for it. With none, its name decides."""


class HazardTable(Struct):
    dice: Name
    rows: Annotated[list[Hazard], Meta(max_length=100)]


class Highlight(Struct):
    """A roll worth retelling, and by how much it beat or missed its target."""

    margin: int
    text: str


class Scene(Struct, Generic[SheetT, StateT], kw_only=True):
    system: str
    title: Name = ""
    round: Round = 0
    speed: Speed = 0
    """The speed of the front section, in the system's own unit."""
    cars: Annotated[list[Car], Meta(max_length=limits.CARS)] = field(default_factory=list)
    characters: Annotated[list[Character[SheetT]], Meta(max_length=limits.CHARACTERS)] = field(
        default_factory=list
    )
    state: StateT
    """Whatever else the system tracks."""
    options: dict[str, str] = field(default_factory=dict)
    hazard: Name = ""
    """The name of this round's hazard."""
    conditions: dict[str, int] = field(default_factory=dict)
    """What hazards have set until the round ends."""
    hazards: HazardTable | None = None
    """The GM's own table, in place of the system's."""
    events: Annotated[list[Hazard], Meta(max_length=100)] = field(default_factory=list)
    perks: Annotated[list[Perk], Meta(max_length=MOST_PERKS)] = field(default_factory=list)
    """The scenario's own Edges, traits and the like."""
    next_hazard: int | None = None
    """The total fixed for the next round's hazard. Zero skips it."""
    result: Text = ""
    """How the game ended. Once it is set, only the GM's commands still work."""
    briefing: Annotated[str, Meta(max_length=limits.BRIEFING_LENGTH)] = ""
    players: Players | None = None
    night: bool = False
    distance: Distance = 0
    """How far the engine has come, in the system's own unit."""
    came_from: Distance = 0
    """Its distance a round ago."""
    wrecked: bool = False
    route: Annotated[list[Feature], Meta(max_length=limits.ROUTE)] = field(default_factory=list)
    """Nearest the start first."""
    things: Annotated[list[Thing], Meta(max_length=limits.THINGS)] = field(default_factory=list)
    objectives: Annotated[list[Objective], Meta(max_length=limits.OBJECTIVES)] = field(default_factory=list)
    winner: Name = ""
    ending: Ending | None = None
    ends_on_win: bool = False
    """Whether the ending also sets the `result`, as it does where no GM could play on."""
    best: Highlight | None = None
    worst: Highlight | None = None
    last_id: int = 0

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def car(self, number: int) -> Car:
        if not 1 <= number <= len(self.cars):
            raise Refusal(
                f"There is no car {number}: the train has {counted(len(self.cars), 'car')}, "
                "numbered from 1 at the front."
            )
        return self.cars[number - 1]

    def section(self, number: int) -> int:
        """The number of the first car in the section that holds this one."""
        while number > 1:
            if self.cars[number - 1].adrift is not None:
                return number
            number -= 1
        return 1

    def speed_at(self, number: int) -> int:
        adrift = self.cars[self.section(number) - 1].adrift
        return self.speed if adrift is None else adrift

    def character(self, id: int | None) -> Character[SheetT] | None:
        for who in self.characters:
            if who.id == id:
                return who
        return None

    def seen(self, gm: bool = False) -> list[Character[SheetT]]:
        """Everyone whom a player, or the GM, knows about."""
        return [who for who in self.characters if gm or not who.hidden]


AnyScene = Scene[Any, Any]
Anyone = Character[Any]
