from random import Random

import pytest

from bot.rules.files.export import read_export, write_export
from bot.rules.files.scenario import read_scenario
from bot.rules.gm.roster import describe
from bot.rules.model.perks import Perk
from bot.rules.model.refusal import Refusal
from bot.rules.perks import playing, reference
from bot.rules.perks.book import Held
from tests.rules.game import Game
from tests.rules.playing import PACKAGES, system_in

ADND = system_in("adnd")
SHOUT = '[[perks]]\nname = "War cry"\nmove = "use: heal 1d4"\n'


def staged(system, perks):
    game = Game(system)
    game.scene = read_scenario({system.key: system}, f"{system.presets['default']}\n{perks}", Random(0))
    return game


@pytest.mark.parametrize("system", [system_in(one) for one in PACKAGES], ids=PACKAGES)
def test_every_bundled_perk_uses_only_its_systems_words_and_has_a_rule(system):
    for perk in system.perks.perks:
        system.perks.check(perk)
        if perk.move and not system.perks.kinds[perk.kind]:
            playing.move_of(system, perk)
    rules = reference.rules(system.perks)
    assert len(rules) == len(system.perks.perks)
    assert all(rule.parts for rule in rules.values())


@pytest.mark.parametrize(
    ("facts", "named"),
    [
        ((), ""),
        (("ranged",), "+2 Keen"),
        (("thrown",), "+2 Keen"),
        (("ranged", "moved"), ""),
        (("ranged", "dark"), "+2 Keen, +1d4 Keen, Keen"),
    ],
)
def test_a_change_applies_when_all_its_conditions_hold(facts, named):
    changes = ("attack +2 if ranged or thrown, not moved", "attack +d4 if dark", "attack if dark", "parry +1")
    bonus = Held((Perk("Keen", changes=changes),)).bonus("attack", *facts)
    assert (str(bonus), bonus.total) == (named, 2 if named else 0)


def test_a_greater_perk_takes_the_place_of_a_lesser():
    lesser = '[[perks]]\nname = "Nimble"\nchanges = ["footing +1"]\n'
    game = staged(ADND, f'{lesser}[[perks]]\nname = "Sure"\nreplaces = ["Nimble"]\nchanges = ["footing +3"]')
    held = ADND.perks.named(["nimble", "SURE", "Tall"], game.scene)
    assert (held.bonus("footing").total, "Nimble" in held, held.notes) == (3, True, ("Tall",))


def test_a_scenarios_perk_is_typed_on_a_sheet_shown_exported_and_taken_off_again():
    game = staged(ADND, SHOUT)
    game.add("Ada", "Veteran, war cry, [left-handed]")
    assert describe(ADND, game.scene, game["Ada"])[-2:] == [
        "Played: War cry",
        "Notes, not played: left-handed",
    ]
    assert game.menu("Ada")["use"]
    assert "ability-war-cry" in reference.rules(ADND.perks, game.scene)
    loaded = read_export({"adnd": ADND}, write_export(ADND, game.scene).decode())
    assert (loaded.perks, loaded.characters) == (game.scene.perks, game.scene.characters)
    game.do("character edit", "Ada", sheet="no war cry")
    assert "use" not in game.menu("Ada")


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ('changes = ["atack +1"]', "Did you mean attack"),
        ('changes = ["attack +1 if larg"]', "Did you mean large"),
        ('changes = ["+1 to everything"]', "as a change"),
        ('changes = ["attack +d4"]', "plain number"),
        ('kind = "feat"', "kind of perk"),
        ('kind = "weapon"\nstats = { damge = "d6" }', "Did you mean damage"),
        ('kind = "weapon"', "incomplete"),
        ("stats = { damage = 1 }", "takes no stats"),
        ('on = { miss = "prone" }', "trigger"),
        ('on = { hit = "2d6 damge" }', "as an effect"),
        ('move = "shout"', "as a move"),
        ('aliases = ["war-cry"]', "Two perks"),
    ],
)
def test_a_perk_that_could_never_be_played_is_refused_with_its_line(keys, why):
    with pytest.raises(Refusal, match=rf"(?i)line \d+.*{why}"):
        staged(ADND, f'{SHOUT}[[perks]]\nname = "Odd"\n{keys}')
