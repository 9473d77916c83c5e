"""The post that follows a game's result, with its score and what its players can do next."""

from bot.play.posting.post_writer import PostWriter
from bot.rules.model.events import Line, Style
from bot.rules.text.wording import counted
from bot.rules.train import endings
from bot.rules.train.objectives import Status
from bot.store import scores
from bot.store.posts import Body, Tap
from bot.store.records import Game, Train


def state(train: Train) -> tuple[bool, bool]:
    """Whether the game is over, and whether it is decided. Under a GM, play goes on after a side has won."""
    return bool(train.scene.result), bool(train.scene.ending)


def score_table(train: Train, game: Game) -> scores.Table:
    return scores.Table(train.server, train.system.key, train.running.preset, game.difficulty)


def announce(writer: PostWriter) -> None:
    train, scene = writer.train, writer.train.scene
    replay = Tap("Replay", "replay", [train.id])
    if scene.result and (game := train.running.game):
        buttons = [Tap("Play again", "play-again", [train.id], primary=True), replay]
        buttons.append(Tap("Best scores", "scores", [train.id]))
        writer.add(writer.channel, Body(_scored(writer, game), buttons=buttons))
    elif scene.result and train.duellists:
        told = [Line("The duel is over", Style.TITLE), Line(scene.result)]
        buttons = [Tap("Rematch", "rematch", [train.id], primary=True), replay]
        writer.add(
            writer.channel, Body(told, pings=[seat.number for seat in train.duellists], buttons=buttons)
        )
    elif any(state(train)) and (post := writer.with_room(writer.channel, [])):
        post.body.buttons = [replay]
        writer.revise(post)


def _scored(writer: PostWriter, game: Game) -> list[Line]:
    """Enter the game on the server's scores, and say how it went."""
    train, scene = writer.train, writer.train.scene
    won, points = scene.winner == game.side, endings.score(train.system, scene, game.side)
    users = [seat.user for seat in train.running.seats if seat.number in game.played and seat.user]
    unranked = game.unranked or ("" if users else "the bot played every turn")
    standing = f"It is not on the best scores, because {unranked}."
    if not unranked:
        score = scores.Score(train.id, writer.work.now, points, won, scene.round, game.own_sheets, users)
        best = scores.record(writer.work.tx, score_table(train, game), score)
        place = next((place for place, one in enumerate(best, 1) if one.game == train.id), None)
        here = f"Number {place} on this server" if place else f"Not in this server's best {scores.KEPT}"
        first = "The best on this server!" if won else "Nobody on this server has won it yet."
        standing = first if place == 1 else f"{here}. The best is {best[0].score}."
    lost = scene.winner or endings.standing(train.system, scene, game.side) is Status.FAILED
    return [
        Line("You win" if won else "You lose" if lost else "Nobody wins", Style.TITLE),
        Line(scene.result),
        Line(f"Score: {points}, in {counted(scene.round, 'round')} on {game.difficulty}. {standing}"),
    ]
