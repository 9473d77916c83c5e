"""At the limits every post still fits Discord's, which simcord enforces, and leaves nobody out."""

from tests.harness import text_of

NAME = "*_" * 18


async def test_a_hundred_long_names_on_thirty_cars_are_all_in_every_post(club):
    cars = ", ".join(['"locomotive"', *(f'"{"W" * 40}: coach hatch"' for _ in range(29))])
    scenario = f"""
        system = "deadlands"
        cars = [{cars}]
        speed = 200
        characters = [{{ name = "{NAME}", count = 100, sheet = "chips 0", car = 30, zone = "roof" }}]
    """
    await club.gm.do("gm load", file=("full.toml", scenario.encode()))
    names = [f"{NAME} {number}" for number in range(1, 101)]

    def all_in(reply):
        text = "\n".join(map(text_of, reply.new)).replace("\n-# ", " ").replace("\n", " ")
        return len(reply.new) > 1 and all(name in text for name in names)

    await club.gm.do("gm next-hazard", roll=2)
    assert all_in(await club.gm.do("gm next"))
    assert all_in(await club.gm.do("train show"))
    assert len(await club.gm.suggestions("gm place", "who")) == 25
    assert "30 cars" in await club.gm.refused("gm car", do="add", kind="coach")
    await club.gm.do("gm end")
    assert all_in(await club.gm.tap("End the train"))
