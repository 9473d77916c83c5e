"""The GM's form for a ruling."""

import pytest

from bot.rules.rulings.drafting import Draft
from bot.rules.systems import any_game, deadlands
from tests.rules.game import ANN, Game


def form(what, system=deadlands.SYSTEM, ada="Shooting d10", bo="Agility d4"):
    game = Game(system)
    game.add("Ada", ada, by=ANN, side="Gang")
    game.add("Bo", bo, side="Law")
    return Draft.guess(system, game.scene, game["Ada"], what)


def tap(draft, label):
    return next(one.draft for one in (*draft.traits(), *draft.twists()) if one.label == label)


@pytest.mark.parametrize(
    ("setting", "tried", "resisted"),
    [
        ((), "Shooting", "Agility"),
        ((any_game.SYSTEM, "Arcana +4", "Grit +1"), "Arcana", "Grit"),
    ],
)
def test_a_guessed_trait_is_guessed_again_for_whoever_rolls(setting, tried, resisted):
    draft = form("I shoot the lamp over Bo", *setting)
    save = tap(draft, "They roll to resist")
    assert (draft.ruling.trait, save.ruling.trait, save.ruling.save) == (tried, resisted, True)
    assert tried not in [one.label for one in save.traits()]
    assert tap(save, "They roll to resist").ruling == draft.ruling


def test_a_trait_that_the_gm_chose_is_the_one_to_resist_with():
    save = tap(tap(form("I shoot the lamp over Bo"), "Spirit"), "They roll to resist")
    assert (save.ruling.trait, save.ruling.save) == ("Spirit", True)
