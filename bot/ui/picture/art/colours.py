"""The colours of the art."""

from typing import NamedTuple

from PIL.ImageColor import getrgb

from bot.rules.model.board import Setting

PANEL = "#1b1f2a"
MAP = "#27323a"
CHIP = "#394156"
INK = "#12141c"
WHITE = "#ffffff"
GOLD = "#ffd84a"
AMBER = "#f5a623"
MINT = "#8fe3b0"
MIST = "#c3cfdd"
SLOPE = "#5c8a55"
RED = "#d92f35"
GREEN = "#46e08a"

IRON = "#23252e"
STEEL = "#59616f"
SILVER = "#aab3bf"
BRASS = "#e5b24a"
WOOD = "#a06a3c"
CLEAR = "#0000"

SIDES = ("#4db5ff", "#ff6b5e", "#5fdc8b", "#d49bff", "#ffa94d", "#4fe0dc", "#ff9ccb")
"""Seven colours against six emblems, so that 42 sides differ."""


class Land(NamedTuple):
    sky: str
    haze: str
    far: str
    near: str
    growth: str
    bed: str
    ground: str


LANDS = {
    Setting.FRONTIER: Land("#f9d9a0", "#f7bf85", "#e59d72", "#d98552", "#66803f", "#9a6a44", "#6b4129"),
    Setting.HIVE: Land("#2f5058", "#8fb872", "#40706a", "#345660", "#e4ff7a", "#59616f", "#262e38"),
    Setting.ROAD: Land("#b5def2", "#dcf0ee", "#a3c9b4", "#84b872", "#4d8a52", "#d2b483", "#3d6238"),
    Setting.HIGHLANDS: Land("#c6d4f0", "#e6dff0", "#97a1cc", "#749a98", "#3c6b62", "#7d7a86", "#37504a"),
    Setting.CAMPAIGN: Land("#dfe3d3", "#f1e8c4", "#bcc2a2", "#b5b073", "#77844e", "#86785f", "#4c4d30"),
}


class Livery(NamedTuple):
    body: str
    trim: str
    roof: str
    glass: str


class Railway(NamedTuple):
    """A setting's paint. Neighbouring cars alternate between two liveries."""

    engine: Livery
    coaches: tuple[str, str]
    freight: tuple[str, str]
    caboose: str
    armour: str


RAILWAYS = {
    Setting.FRONTIER: Railway(
        Livery("#33394a", "#c8372d", "#2a2c36", "#fff1bd"),
        ("#2f6b55", "#2f5a80"),
        ("#9c4a2c", "#8a6234"),
        "#c8372d",
        "#717b88",
    ),
    Setting.HIVE: Railway(
        Livery("#b8502a", "#f2c230", "#20262c", "#b6ffd0"),
        ("#8b959c", "#a0885c"),
        ("#b87a34", "#98a2a6"),
        "#a33a32",
        "#8b959c",
    ),
    Setting.ROAD: Railway(
        Livery("#33394a", "#a82a3c", "#2a2230", "#fff1bd"),
        ("#27457d", "#8c2238"),
        ("#8a6234", "#9c4a2c"),
        "#a82a3c",
        "#717b88",
    ),
    Setting.HIGHLANDS: Railway(
        Livery("#1f6650", "#b5402f", "#2c2a3c", "#ffe9a8"),
        ("#5d3a82", "#8a2c48"),
        ("#7d5636", "#96603a"),
        "#b5402f",
        "#6c7488",
    ),
    Setting.CAMPAIGN: Railway(
        Livery("#39423c", "#a8382c", "#2b302c", "#fdf3c8"),
        ("#6e4a30", "#4c6244"),
        ("#84583a", "#7a4636"),
        "#8e3a2c",
        "#66745a",
    ),
}


def side_colour(side: int) -> str:
    return SIDES[side % len(SIDES)]


def mix(colour: str, other: str, share: float) -> str:
    channels = zip(getrgb(colour), getrgb(other), strict=True)
    return "#" + "".join(f"{round(one + (two - one) * share):02x}" for one, two in channels)


def darker(colour: str) -> str:
    return mix(colour, INK, 0.32)


def lighter(colour: str) -> str:
    return mix(colour, WHITE, 0.22)
