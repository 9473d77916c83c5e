"""Rolling stock and sections of line, as an umpire types them."""

import re

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Car
from bot.rules.systems.hove import stock
from bot.rules.systems.hove.measures import CM_PER_AREA, LONGEST_SECTION, length_text
from bot.rules.systems.hove.state import MOST_SECTIONS, Scene, Section
from bot.rules.text.names import choose, clean_name, matches, straight
from bot.rules.text.wording import listed, quoted

STOCK_EXAMPLE = "tender, 2 wagons, 8-wheeled coach"
LINE_EXAMPLE = "30 station, 50, 30 bend, 40 climb poor, 30 station"

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_STOCK = {kind.replace("-", " "): kind for kind in stock.KINDS if kind != stock.LOCOMOTIVE} | {
    "truck": "wagon",
    "carriage": "coach",
    "boxcar": "van",
    "guard's van": "van",
    "brake van": "van",
    "flatcar": "flat",
    "flat wagon": "flat",
}
_GROUND = ("climb", "bend", "poor", "station")
_GROUND_WORDS = {word: word for word in _GROUND} | {
    "gradient": "climb",
    "hill": "climb",
    "curve": "bend",
    "straight": "",
    "level": "",
    "track": "",
}


def split_armour(text: str) -> tuple[bool | None, str]:
    """Whether a text says armoured or unarmoured, and the rest of it."""
    found = re.search(r"\b(un-?)?armou?red\b", text, re.IGNORECASE)
    return (not found[1], text.replace(found[0], " ", 1)) if found else (None, text)


def parse_stock(scene: Scene, text: str, *, armoured: bool) -> list[Car]:
    """Stock is armoured like its locomotive unless it says otherwise."""
    if text.strip().casefold() == "none":
        return []
    cars = [car for item in _items(text, STOCK_EXAMPLE) for car in _pieces(scene, item, armoured)]
    if len(cars) >= limits.CARS:
        raise Refusal(f"A train has at most {limits.CARS} cars, the locomotive included.")
    return cars


def _pieces(scene: Scene, item: str, armoured: bool) -> list[Car]:
    name, _, typed = item.rpartition(":")
    said, typed = split_armour(typed.casefold().replace("bogie", "8-wheeled"))
    features = [stock.ARMOURED] if (armoured if said is None else said) else []
    for pattern, what, ratings in (
        (r"(?:with )?\b(\d{1,9})\W?wheel(?:ed|er|s)?\b", "wheels", stock.WHEELS),
        (r"(?:with )?\b(\d{1,9})\W?weapons?\b", "weapons", stock.WEAPONS),
    ):
        if found := re.search(pattern, typed):
            named = {number: feature for feature, number in ratings.items()}
            if int(found[1]) not in named:
                raise Refusal(f"A piece of stock has {listed(named, 'or')} {what}, not {found[1]}.")
            features.append(named[int(found[1])])
            typed = typed.replace(found[0], " ", 1)
    count, typed = _count(typed.strip())
    singular = re.sub(r"(?<=ch)es$|s$", "", typed.strip())
    kind = _STOCK[choose(singular if matches(singular, _STOCK) else typed, _STOCK, "kind of stock")]
    called = clean_name(name) if name.strip() else ""
    return [Car(scene.new_id(), kind, called, list(features)) for _ in range(count)]


def _count(typed: str) -> tuple[int, str]:
    """How many, from "2 wagons", "two wagons" or "wagon x2", and of what."""
    first, _, rest = typed.partition(" ")
    if first in _COUNTS:
        return _COUNTS[first], rest
    if not (found := re.search(r"^(-?\d{1,9}) ?[x×]?|[x×] ?(\d{1,9})$", typed)):
        return 1, typed
    number = found[1] or found[2]
    if not (number.isdecimal() and 1 <= int(number) < limits.CARS):
        raise Refusal(f"Count stock from 1 to {limits.CARS - 1}, not {number}.")
    return int(number), typed.replace(found[0], "", 1)


def parse_line(scene: Scene, text: str) -> list[Section]:
    items = _items(text, LINE_EXAMPLE)
    if len(items) > MOST_SECTIONS:
        raise Refusal(f"A line has at most {MOST_SECTIONS} sections, not {len(items)}.")
    return [_section(scene, item.casefold()) for item in items]


def _section(scene: Scene, item: str) -> Section:
    pattern = r"(-?\d{1,9}(?:\.\d+)?) ?(cm\b|areas?\b)?"
    lengths = re.findall(pattern, item)
    if len(lengths) != 1 or not lengths[0][0].isdecimal():
        raise Refusal(f"Give each section one whole length, unlike {quoted(item)}. Try: {LINE_EXAMPLE}.")
    words = re.findall(r"[^\s+:()]+", re.sub(pattern, " ", item))
    ground = {_GROUND_WORDS[choose(word, _GROUND_WORDS, "kind of track")] for word in words}
    length = _converted(scene, int(lengths[0][0]), lengths[0][1])
    if not 1 <= length <= LONGEST_SECTION(scene):
        longest = length_text(scene, LONGEST_SECTION(scene))
        raise Refusal(f"A section runs from 1 to {longest}, which {quoted(item)} does not.")
    return Section(length, **{word: word in ground for word in _GROUND})


def _converted(scene: Scene, length: int, unit: str) -> int:
    if not unit or (unit != "cm") == scene.state.in_areas:
        return length
    if unit != "cm":
        return length * CM_PER_AREA
    if length % CM_PER_AREA:
        raise Refusal(f"{length} cm is not a whole number of areas, which are {CM_PER_AREA} cm each.")
    return length // CM_PER_AREA


def ground_text(section: Section) -> str:
    """What marks a section out: "climb, bend". Nothing for plain track."""
    return ", ".join("poor track" if word == "poor" else word for word in _GROUND if getattr(section, word))


def _items(text: str, example: str) -> list[str]:
    parts = re.split(r"[,;\n]", straight(text))
    if not (items := [" ".join(part.split()) for part in parts if part.strip()]):
        raise Refusal(f"That list is empty. Write it like this: {example}.")
    return items
