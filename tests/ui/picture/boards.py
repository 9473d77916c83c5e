"""Boards to draw: one as it might be at the table, and any number made up at random."""

from dataclasses import replace

from bot.rules.model import limits
from bot.rules.model.board import (
    Board,
    CarView,
    Fitting,
    Health,
    Landmark,
    Outlook,
    Setting,
    Shape,
    Stretch,
    ThingView,
    Token,
    Track,
)
from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone

NAMES = [
    "Ada",
    "Doc Holliday",
    "Zoë",
    "Ζήνων",
    "Наташа",
    "The Kid",
    "Łucja",
    "Marshal Jedediah Cole",
    "Nguyễn",
]


def token(name, car=1, zone=Zone.ROOF, side="Posse", **more):
    return Token(name, side, car, zone, f"car {car} {zone}", **more)


def train(*shapes):
    return tuple(CarView(number, shape.capitalize(), shape) for number, shape in enumerate(shapes, 1))


def board(*tokens, coaches=3, **more):
    plain = Board(
        "The 3:10 to Yuma", Setting.FRONTIER, 3, "30 mph", True, train(*[Shape.COACH] * coaches), tokens
    )
    return replace(plain, **more)


def usual():
    """Eight cars and twenty characters."""
    shapes = ["locomotive", "tender", "boxcar", "coach", "coach", "flatcar", "boxcar", "caboose"]
    places = (
        "1 inside,3 roof,4 inside,4 inside,5 roof,5 side,6 deck,7 under,3 between,"
        "2 roof,3 roof,4 roof,5 inside,6 deck,7 inside,8 inside,2 riding,2 riding,8 ground,8 gone"
    )
    names = [*NAMES, *(f"Bandit {number}" for number in range(1, 12))]
    healths = {
        1: Health("2 wounds", "2", hurt=True),
        4: Health("Shaken", dazed=True),
        11: Health("Out", down=True),
        13: Health("Shaken, 1 wound", "1", hurt=True, dazed=True),
    }
    tokens = [
        token(
            name,
            int(car),
            Zone(zone),
            "Posse" if name in NAMES else "Bandits",
            health=healths.get(n, Health()),
            up=n == 1,
        )
        for n, (name, (car, zone)) in enumerate(zip(names, map(str.split, places.split(",")), strict=True))
    ]
    return replace(board(*tokens, hazard="Low tunnel"), cars=train(*map(Shape, shapes)))


def staged(board, rng):
    """The same board with scenery, things, a line ahead and marks on its people, all at random."""
    scenery, wrecked = rng.choice([None, *Terrain]), rng.random() < 0.3
    cars = (
        replace(car, scenery=scenery, wrecked=wrecked, behind=car.adrift and "1,000,000 yards behind")
        for car in board.cars
    )
    things = (
        ThingView(
            "W" * 40, rng.choice(["loot", "safe", "door", "gun"]), rng.choice(board.cars).number, zone, ""
        )
        for zone in rng.choices(list(Zone)[:-1], k=limits.THINGS)
    )
    starts = sorted(rng.choice([0, 1, 50, 10**9]) for _ in range(6))
    marks = (Landmark("W" * 40, rng.choice(list(Terrain)), at, at + 90, rng.random() < 0.5) for at in starts)
    tokens = (
        replace(
            one, friend=n % 3 == 0, carrying=("Gold",) * (n % 4 == 0), conditions=("blinded",) * (n % 5 == 0)
        )
        for n, one in enumerate(board.tokens)
    )
    outlook = Outlook(tuple(marks), rng.choice([0, 88]))
    return replace(board, cars=tuple(cars), things=tuple(things), outlook=outlook, tokens=tuple(tokens))


def random_board(rng, cars=None, characters=None):
    cars = cars or rng.choice([1, 2, 4, 5, 8, 13, limits.CARS])
    characters = rng.choice([0, 3, 12, 40, limits.CHARACTERS]) if characters is None else characters

    def text(most=limits.NAME_LENGTH):
        letters = rng.choice(["W", "abcdefgh ij", "ЖЩЮ жщю", "ΆΩψ é", "abcdefghijklmnop 列🚂"])
        return "M" + "".join(rng.choices(letters, k=rng.choice([2, 7, most - 1])))

    def health():
        badge = rng.choice(["", "", "3", "-10", "WWW"])
        return Health("Hurt", badge, *(rng.random() < 0.3 for _ in range(3)))

    stretches = tuple(
        Stretch(rng.choice([1, 20, 300]), *(rng.random() < 0.3 for _ in range(4)))
        for _ in range(rng.randint(1, 20))
    )
    total = sum(stretch.length for stretch in stretches)
    front = rng.randint(0, total)
    track = rng.choice(
        [None, Track(stretches, front, front - 15, rng.random() < 0.5, (rng.randint(0, total),))]
    )
    zones, busy = rng.sample(list(Zone), rng.randint(1, len(Zone))), rng.randint(1, cars)
    sides = [text() for _ in range(rng.choice([1, 2, 12]))]
    measured = rng.random() < 0.4
    tokens = []
    for number in range(characters):
        zone = rng.choice(zones)
        more = {
            "health": health(),
            "up": rng.random() < 0.1,
            "along": rng.random() if measured else None,
            "at": rng.randint(0, total) if track and zone is Zone.GROUND else None,
        }
        tokens.append(token(f"{text(37)} {number}", rng.randint(1, busy), zone, rng.choice(sides), **more))
    views = tuple(
        CarView(
            number,
            text(),
            rng.choice(list(Shape)),
            tuple(rng.sample(list(Fitting), rng.randint(0, 2))),
            "200 cm a turn" if number > 1 and rng.random() < 0.2 else "",
        )
        for number in range(1, cars + 1)
    )
    result = rng.choice(["", text(limits.TEXT_LENGTH)])
    setting = rng.choice(list(Setting))
    return Board(
        text(),
        setting,
        rng.choice([0, 1_000_000]),
        text(),
        True,
        views,
        tuple(tokens),
        text(),
        track=track,
        result=result,
    )
