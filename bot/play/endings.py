"""The post that follows a game's result, with what its players can do next."""

from bot.play.post_writer import PostWriter
from bot.rules.model.events import Line, Style
from bot.store.posts import Body, Tap
from bot.store.records import Train


def state(train: Train) -> tuple[bool, bool]:
    """Whether the game is over, and whether it is decided. Under a GM, play goes on after a side has won."""
    return bool(train.scene.result), bool(train.scene.ending)


def announce(writer: PostWriter) -> None:
    train, scene = writer.train, writer.train.scene
    if not any(state(train)):
        return
    buttons = [Tap("Replay", "replay", [train.id])]
    if train.duellists and scene.result:
        told = [Line("The duel is over", Style.TITLE), Line(scene.result)]
        buttons.insert(0, Tap("Rematch", "rematch", [train.id], primary=True))
        pings = [seat.number for seat in train.duellists]
        writer.add(writer.channel, Body(told, pings=pings, buttons=buttons))
    elif post := writer.with_room(writer.channel, []):
        post.body.buttons = buttons
        writer.revise(post)
