"""The slash commands. A cog parses options, hands them on and sends the reply."""

from discord.ext import commands

from cogs.adnd import Adnd
from cogs.any_game import AnyGame
from cogs.character import CharacterCog
from cogs.deadlands import Deadlands
from cogs.do import Do
from cogs.gm import Gm
from cogs.hove import Hove
from cogs.necromunda import Necromunda
from cogs.play import Play
from cogs.reference import Reference
from cogs.scene import SceneCog
from cogs.server import Server
from cogs.seventh_sea import SeventhSea
from cogs.system import SystemCog
from cogs.train import TrainCog

SYSTEM_COGS: tuple[type[SystemCog], ...] = (Deadlands, Necromunda, SeventhSea, Adnd, Hove, AnyGame)
SYSTEMS = {cog.system.key: cog.system for cog in SYSTEM_COGS}


def all_cogs() -> list[commands.Cog]:
    shared = [TrainCog(SYSTEMS), CharacterCog(), Do(), Gm(), Play(SYSTEMS), Reference(), SceneCog(), Server()]
    return [*shared, *(cog() for cog in SYSTEM_COGS)]
