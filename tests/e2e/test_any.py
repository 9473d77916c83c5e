"""A whole d20 scene, by taps after the first line."""

CLEAR_LINE = [3, 4]


async def test_a_d20_scene_with_a_leap_a_fall_and_a_fight_is_played_to_its_end(club):
    gm, ann = club.gm, club.ann

    async def fighter():
        who = await club.character("Fighter")
        return who["car"], who["zone"], who["sheet"]["hp"]

    async def act(*labels, dice=()):
        await ann.tap("Act")
        for label in labels[:-1]:
            await ann.tap(label)
        return await ann.tap(labels[-1], dice=list(dice))

    await club.start("any", preset="magical-express")
    await ann.tap("Join")
    await ann.tap("Fighter")
    await gm.tap("Next round", dice=[*CLEAR_LINE, 2, 1, 20])
    await act("Climb", dice=[5])
    await act("Leap", dice=[9, 9, 1, 2, 3])
    assert await fighter() == (5, "ground", 24)

    await gm.tap("Next round", dice=CLEAR_LINE)
    await act("Board", "Car 1", dice=[10])
    await act("Move", "Car 1 inside")
    await act("Attack: Boss Grik", dice=[10, 8])
    await act("Attack: Boss Grik", dice=[10, 8])
    await act("Attack: Boss Grik", dice=[10, 1])
    assert (await club.character("Boss Grik"))["sheet"]["hp"] == 0

    await gm.tap("Next round", dice=CLEAR_LINE)
    for needed in (15, 15, 10):
        await act("Drive", "Slower", dice=[needed])
    assert (await club.export())["winner"] == "Heroes"
