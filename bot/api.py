"""What outside programs may import. A name in `__all__` keeps working in every later release.

Anything else is internal and may move, unless release 1 had it: those paths are kept by `bot._moved`.
"""

from bot.app import create_bot
from bot.play.timings import Timings
from bot.rules.autoplay.simulation import Tally, simulate
from bot.rules.files.export import write_export
from bot.rules.files.scenario import preset_scene
from bot.rules.files.scenes import read_scene
from bot.rules.model.board import Board
from bot.rules.model.events import Line, Question
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Character, Scene, Zone
from bot.rules.reports.view import board_of
from bot.rules.runtime.actions import Call
from bot.rules.runtime.engine import Result, resume, run
from bot.rules.runtime.forecast import Branch, Forecast
from bot.rules.runtime.menu import Move, menu
from bot.rules.runtime.odds import Odds, odds
from bot.rules.runtime.system import System
from bot.rules.runtime.table import Caller
from cogs import SYSTEMS

__all__ = [
    "SYSTEMS",
    "Board",
    "Branch",
    "Call",
    "Caller",
    "Character",
    "Forecast",
    "Line",
    "Move",
    "Odds",
    "Question",
    "Refusal",
    "Result",
    "Scene",
    "System",
    "Tally",
    "Timings",
    "Zone",
    "board_of",
    "create_bot",
    "menu",
    "odds",
    "preset_scene",
    "read_scene",
    "resume",
    "run",
    "simulate",
    "write_export",
]
