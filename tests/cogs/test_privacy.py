from tests.scenes import boarding

DAY = 86_400


async def everything(club):
    return await club.bot.service.database.read(lambda tx: "\n".join(tx.iterdump()))


async def test_forget_me_leaves_no_trace_of_the_user_in_the_databases_files(club):
    await boarding(club)
    await club.ann.do("character save")
    await club.ann.do("character import", text="Bo: agi d8")
    await club.ann.do("deadlands flip", car=3, dice=[2, 3])
    await club.ann.do("forget-me")
    assert str(club.ann.id) not in await everything(club)
    for file in club.path.parent.glob("highball.db*"):
        assert str(club.ann.id).encode() not in file.read_bytes()
        assert club.ann.id.to_bytes(8) not in file.read_bytes()
    await club.gm.tap("Let it stand", dice=[1, 1, 1])
    assert "no character" in await club.ann.refused("deadlands flip")


async def test_leaving_a_server_purges_it(club):
    await boarding(club)
    await club.ann.do("character save")
    await club.manager.do("gm share")
    await club.bot.on_guild_remove(club.bot.get_guild(club.guild.id))
    for table in ("trains", "servers", "journal", "posts", "riders", "bindings", "saved_characters"):
        assert await club.sql(f"SELECT * FROM {table}") == []


async def test_a_server_that_was_left_during_downtime_is_purged_within_the_hour(club):
    await boarding(club)
    await club.sql("INSERT INTO saved_characters VALUES (1, 99, 'adnd', 'x', 'X', '')")
    await club.wait(3_601)
    assert await club.sql("SELECT * FROM saved_characters") == []
    assert len(await club.revisions()) == 1


async def test_starting_with_another_applications_token_purges_nothing(club):
    await club.sql("INSERT INTO saved_characters VALUES (1, 99, 'adnd', 'x', 'X', '')")
    await club.sql("UPDATE settings SET value = '5' WHERE key = 'application'")
    await club.restart()
    await club.wait(2 * DAY)
    assert len(await club.sql("SELECT * FROM saved_characters")) == 1


async def test_an_ended_train_is_deleted_after_the_retention_period(club):
    await boarding(club)
    await club.gm.do("gm end")
    await club.gm.tap("End the train")
    await club.restart(after=29 * DAY)
    assert "Ada joins" in (await club.ann.do("train log")).private
    await club.wait(2 * DAY)
    assert "No train" in await club.ann.refused("train log")
    assert await club.sql("SELECT * FROM journal") == []
