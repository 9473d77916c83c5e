from bot.rules.systems.necromunda.notation import EXAMPLE

CALM = [5, 5]


async def test_a_duel_runs_from_the_invitation_to_the_rewards_across_a_restart(club):
    ann, ben = club.ann, club.ben
    await ann.do("train start", system="necromunda", opponent=ben)
    await ben.tap("Accept")

    cars = "engine, low deployment, low casket cannon-rear, low deployment, caboose casket"
    await ann.do("necromunda layout", cars=cars)
    assert "3 low casket cannon-rear" in (await ben.tap("Accept")).public
    await ann.do("character add", name="Vex", sheet=EXAMPLE, side="Moths")
    await ben.do("character add", name="Rust", sheet=EXAMPLE, side="Hounds")
    assert "another player's gang" in await ben.refused("character add", name="Spy", side="Moths")
    noted = await ann.do("necromunda tactics", cards="Trapdoor, Smoke")
    assert "Trapdoor" in noted.private
    assert "Trapdoor" not in f"{club.posts()} {await club.export(ben)} {(await ben.do('train log')).text}"

    await ann.do("necromunda deploy", car=2, dice=[6, 1])
    started = await ben.do("necromunda deploy", dice=[2, *CALM, 5, 1])
    assert "Your turn: Vex" in started.public
    assert "not your turn" in await ben.refused("necromunda move", to="casket")
    assert "not yours" in await ben.refused("necromunda done", who="Vex")
    await ann.do("necromunda move", to="casket", twice=True, dice=[4])
    await ben.do("necromunda done", dice=[3, 4, 6, 1])

    await club.restart()
    before = await club.revisions()
    assert "1. Trapdoor; 2. Smoke" in (await ann.do("necromunda tactics")).private
    assert await club.revisions() == before
    assert "Trapdoor" in (await ann.do("necromunda tactics", play="1")).public
    await ann.do("necromunda cargo", dice=[])
    ended = await ann.do("necromunda shoot", dice=[4, 2, 4, 1, 6, 3, 5])
    assert "Victory to Moths. Score: Moths 5, Hounds 0." in ended.public
    assert "Moths: 24 credits (1 cargo x 4, and 20 for winning)" in ended.public
    export = await club.export(ben)
    assert export["scores"] == {"Moths": 5, "Hounds": 0}
    fallen = export["characters"][1]["sheet"]
    assert (fallen["wounds"], fallen["flesh_wounds"], fallen["status"]) == (0, 0, "out of action")
    assert "game is over" in await ann.refused("necromunda cargo")


async def test_two_players_can_start_a_duel_by_tapping_and_end_it_by_conceding(club):
    await club.ann.do("train start", system="necromunda", opponent=club.ben)
    await club.ben.tap("Accept")
    for player, crew in ((club.ann, "Sump Rats"), (club.ben, "Slag Hounds")):
        await player.tap("Join")
        await player.tap(crew)
    for player, fighter, dice in ((club.ann, "Vex", [6, 1]), (club.ben, "Ash", [3, *CALM, 5, 1])):
        await player.tap("Act")
        await player.tap(fighter)
        await player.tap("Deploy", dice=[] if player is club.ann else dice)
        if player is club.ann:
            await player.tap("Car 4", dice=dice)
    assert (await club.character("Vex", club.ann))["car"] == 4
    assert "Sump Rats: 8 credits" in (await club.ben.do("train concede", dice=[2])).public


async def test_a_gm_runs_every_other_action_with_loose_turns(club):
    gm = club.gm
    await club.start("necromunda", speed=2)
    await gm.do("gm option", name="turns", value="loose")
    await gm.do("character add", name="Vex", sheet=EXAMPLE, side="Moths", car=1, zone="inside")
    await gm.do("character add", name="Rust", sheet=EXAMPLE, side="Hounds", car=2, zone="ground")
    await gm.do("gm next", dice=CALM)

    assert "41.7%" in (await gm.do("necromunda console", who="Vex", effect="cargo", odds=True)).private
    for command, options, dice, expected in [
        ("console", {"who": "Vex", "effect": "cargo"}, [4, 4], "Moths 3"),
        ("climb-back", {"who": "Rust"}, [6], 'Rust is on car 2, 4" along'),
        ("take-cover", {}, [], "Rust is Pinned"),
        ("crawl", {"to": "front"}, [], '0" along'),
        ("stand", {}, [], "Rust stands up"),
        ("aim", {}, [], "takes aim"),
        ("shoot", {}, [2, 1, 1], "runs out of ammo"),
        ("reload", {}, [4], "Passed"),
        ("charge", {"target": "Vex"}, [4, 1, 1, 1], "Vex strikes back"),
        ("retreat", {}, [2], "still Engaged"),
        ("fight", {}, [4, 4, 1, 3], "Seriously Injured"),
        ("coup-de-grace", {}, [], "Hounds 1"),
        ("bottle", {"who": "Hounds"}, [], "bottle out by choice"),
    ]:
        assert expected in (await gm.do(f"necromunda {command}", dice=dice, **options)).public, command
    assert "Moths: 3 points" in (await gm.do("necromunda score")).text
    await gm.do("character add", name="Pal", sheet=EXAMPLE, side="Hounds", car=1, zone="inside")
    assert "Rust is Broken" in (await gm.do("gm hurt", who="Pal", dice=[6, 1, 1])).public
    assert 'Rust is on car 2, 1" along' in (await gm.do("necromunda run", who="Rust", dice=[1, 1, 4])).public
    assert "Victory to Moths" in (await gm.do("necromunda flee", who="Hounds", dice=[1])).public
