"""A large table stays quiet, and a whole server can play one train."""

from tests.bench.orders import compare
from tests.harness import buttons_of, text_of
from tests.play.conftest import text_only_channel
from tests.play.tables import TRESTLE, load, pinged, public, stored

GUNMEN = ", ".join(
    f'{{ name = "{name}", count = 6, sheet = "Shooting d6, pistol 2d6, extra", side = "Law", car = {car}, '
    'zone = "roof" }'
    for name, car in (("Guard", 3), ("Deputy", 4), ("Pinkerton", 5))
)
HERO = "Agility d8, Shooting d8, pistol 2d6, Toughness 12, chips 1"


def first_button(member):
    """The first button of their menu, if the last private thing that they see is one."""
    menu = next(one for one in reversed(member.sees()) if one.flags.ephemeral)
    return next(iter(buttons_of(menu)))


async def test_four_players_against_18_npcs_make_8_posts_a_round_with_4_taps_a_turn(club):
    await load(club, GUNMEN)
    players = {}
    for name in ("Ada", "Bo", "Cy", "Di"):
        players[name] = club.member(name)
        await players[name].do("character add", name=name, sheet=HERO, side="Posse", car=4, zone="roof")
        await players[name].do("character edit", ask=False)
    await club.gm.do("gm auto", who="NPCs")
    before, turns = len(public(club)), 0
    await club.gm.tap("Next round")  # The GM's only tap.
    while up := (train := await stored(club)).system.up(train.scene):
        player, turns = players[up[0].name], turns + 1
        await player.tap("Act")
        await player.tap("Attack")
        await player.tap(first_button(player))
        await player.tap("End")
    posts = public(club)[before:]
    assert (train.scene.round, turns) == (1, 4)
    assert len(posts) <= 8
    assert len(posts) - turns - 1 <= 3
    assert all(f"{name} " in "".join(map(text_of, posts)) for name in ("Guard", "Deputy", "Pinkerton"))


async def test_fifteen_players_in_three_channels_play_five_rounds_by_post_with_two_absent(club):
    await load(club)
    await club.manager.do("gm share")
    channels = [club.channel, *(text_only_channel(club, name) for name in ("second", "third"))]
    players = [(club.member(f"player {n}"), f"Rider{chr(65 + n)}", channels[n % 3]) for n in range(15)]
    for player, name, where in players:
        sheet = "Agility d4, Toughness 30, chips 1"
        zone = "roof" if name in ("RiderA", "RiderB", "RiderO") else "inside"
        await player.do("character add", name=name, sheet=sheet, car=3, zone=zone, where=where)
    present = players[:13]
    await club.gm.do("gm option", name="play-by-post", value="on")
    await club.gm.do("gm timer", every="1h")
    await club.gm.do("gm next-hazard", roll=TRESTLE)
    await club.gm.do("gm next", dice=[2, 3] * 3)

    # Three are asked at once. The two who are there answer, and the third holds up nobody's command.
    for player, _, where in reversed(present[:2]):
        await player.tap("Reroll", where=where, dice=[3, 5])
    for round in range(1, 6):
        called = len(pinged(club))
        for player, _, where in reversed(present) if round % 2 else present:
            await player.do("deadlands done", where=where)
        assert (await stored(club)).scene.round == round
        await club.wait(3_601)
        train = await stored(club)
        assert train.scene.round == round + 1
        assert sorted(pinged(club)[called:]) == sorted(map(train.user_at, train.playing))
        for where in channels:
            post = text_of(public(club, where)[-1])
            assert f"Round {round + 1}" in post
            assert round == 1 or "In other channels" in post

    able = {who.name for who in train.scene.characters if train.system.able(train.scene, who)}
    for player, _, where in (one for one in players if one[1] in able):
        await player.do("deadlands done", where=where)
    assert (await stored(club)).scene.round == 7


def test_standing_orders_take_a_third_of_a_duels_taps_and_half_its_pings():
    ordered, by_hand = compare(seed=1)
    assert ordered.taps * 3 <= by_hand.taps
    assert ordered.pings * 2 <= by_hand.pings > 0
