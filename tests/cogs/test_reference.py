import re

import pytest

from bot.ui.render.help import RuleIndex
from cogs import SYSTEMS
from tests.scenes import boarding


async def test_free_dice_roll_in_public_with_no_train(club):
    club.rng.script(10, 4, 10, 5, 8, 5, 1)
    assert "37" in (await club.ann.do("roll", dice="5k3")).public
    assert "58.3%" in (await club.ann.do("roll", dice="2d6", target=7, odds=True)).private
    assert "200" in await club.ann.refused("roll", dice="9999999d6")
    assert len((await club.ann.do("roll", dice="200d1000")).new) == 1


async def test_odds_lead_with_the_aim_and_change_nothing(club):
    await boarding(club)
    before = await club.revisions()
    answer = await club.ann.do("deadlands flip", car=3, odds=True, dice=[])
    assert re.findall(r"[\d.]+%", answer.private)[0] == "11.5%"
    assert "Ada is wounded" in answer.private
    assert "11.5%" in (await club.ann.do("odds", dice=[])).private
    assert await club.revisions() == before


async def test_a_rule_is_found_by_a_few_letters_and_gives_its_origins(club):
    assert "/train start" in (await club.ann.do("help")).private
    flip = (await club.ann.do("rule", name="fli")).private
    assert "**Source.**" in flip
    assert "**Ruling.**" in flip
    assert "adnd/hazards" in await club.ann.refused("rule", name="hazards")
    await club.start("adnd")
    assert "**House rule.**" in (await club.ann.do("rule", name="hazards")).private
    assert "hove/towing" in (await club.ann.do("rule", name="hove/towing")).private
    assert (await club.ann.suggestions("rule", "name", "surp"))[0] == "adnd/surprise"
    assert len(await club.ann.suggestions("rule", "name")) == 25
    assert "boulders" in await club.ann.refused("rule", name="bolders")


def test_every_rule_is_found_by_its_key_and_fits_one_message():
    index = RuleIndex(SYSTEMS.values(), None)
    for system in SYSTEMS.values():
        for name, rule in system.rulebook.rules.items():
            text = index.text(f"{system.key}/{name}")
            assert text.startswith(f"## {rule.title}")
            assert len(text) < 2_000


def test_every_label_of_the_rule_list_finds_its_own_rule():
    index = RuleIndex(SYSTEMS.values(), SYSTEMS["deadlands"])
    for key, label in index.search(""):
        assert len(label) <= 100
        assert f"-# {key} ·" in index.text(label)


def test_a_rule_that_every_system_shares_comes_before_another_systems():
    assert "train/things" in RuleIndex(SYSTEMS.values(), SYSTEMS["deadlands"]).text("things")


def test_a_perk_is_found_by_its_name_and_nothing_runs_on_from_a_list():
    for system in SYSTEMS.values():
        index = RuleIndex(SYSTEMS.values(), system)
        for perk in system.perks.perks[:3]:
            assert perk.name.casefold() in index.text(perk.name).splitlines()[0].casefold()
    for key, _ in index.search(""):
        assert not re.search(r"^- .*\n(\*\*|\d|-#)", index.text(key), re.MULTILINE), key


@pytest.mark.parametrize("system", SYSTEMS)
async def test_help_shows_a_sheet_that_can_be_typed_in(club, system):
    await club.start(system)
    help = await club.ann.do("help")
    assert len(help.new) == 1
    assert "/character add" in help.private
    await club.ann.do("character add", name="Ada", sheet=help.private.split("```")[1].strip())
    assert await club.character("Ada")
