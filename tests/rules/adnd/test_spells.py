from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.rulings.conditions import has
from tests.rules.adnd.fights import MONSTERS_WIN, ORC, PARTY_WINS, TIE, attacks, fight, hp
from tests.rules.game import ANN, BEN

casting, spells = pytest.mark.rule("adnd/casting"), pytest.mark.rule("adnd/spells")


def caster(sheet, orc="HD 1, hp 30", **place):
    game = fight(sheet, orc, **place)
    game.next_round()
    return game


def cast(game, spell, dice, **options):
    game.do("cast", "Ada", spell=spell, **options)
    return game.do("resolve", dice=PARTY_WINS + dice)


@casting
def test_the_sides_segment_is_the_first_of_the_casting_time():
    game = caster("magic-user 5, lightning bolt")
    game.do("cast", "Ada", spell="lightning")
    assert "Segment 6\nAda casts" in game.do("resolve", dice=[6, 4, 1, 1, 1, 1, 1, 1])


@casting
@pytest.mark.parametrize(("initiative", "lands"), [([4, 2], True), ([3, 2], False), (MONSTERS_WIN, False)])
def test_damage_before_the_landing_segment_loses_the_spell(initiative, lands):
    game = caster("magic-user 1, lightning bolt")
    game.do("cast", "Ada", spell="lightning bolt")
    game.do("attack", "Orc")
    game.do("resolve", dice=initiative + [1, 6] * lands + [20, 1])
    assert hp(game, "Ada", "Orc") == [7, 24 if lands else 30]
    with pytest.raises(Refusal, match="no Lightning bolt left"):
        game.do("cast", "Ada", spell="lightning bolt")
    game.do("gm heal", "Ada")
    assert not game["Ada"].sheet.spent


@casting
@pytest.mark.parametrize("effect", ["held", "silenced", "to car 5"])
def test_being_held_silenced_or_moved_loses_the_spell(effect):
    game = caster("magic missile")
    game.do("cast", "Ada", spell="magic missile")
    game.effect("Ada", effect)
    game.do("resolve", dice=PARTY_WINS)
    assert game["Ada"].sheet.spent == ("Magic missile",)


@casting
def test_a_footing_check_loses_the_spell_even_if_it_is_passed():
    game = caster("magic missile", zone="roof")
    game.do("cast", "Ada", spell="magic missile")
    game.do("gm hazard", roll=3, dice=[1])
    assert (game["Ada"].sheet.plan, game["Ada"].sheet.spent) == (None, ("Magic missile",))


@casting
def test_a_caster_cannot_move_and_has_no_dexterity_bonus():
    game = caster("Dex 18, sleep")
    before = game.odds("attack", "Orc").aim
    game.do("move", "Ada", car=5)
    game.do("cast", "Ada", spell="sleep")
    assert game["Ada"].sheet.declared_move is None
    assert game.odds("attack", "Orc").aim - before == Fraction(4, 20)


@casting
@spells
def test_bless_runs_into_the_next_round_and_helps_friends_who_are_not_in_melee():
    game = caster("cleric 1, bless", car=1)
    game.add("Bo", by=BEN, car=4)
    cast(game, "bless", [])
    assert not game["Bo"].conditions
    game.next_round(dice=[])
    assert "Segment 1\nAda casts Bless" in game.next_round(dice=MONSTERS_WIN)
    assert game["Bo"].conditions[0].until == 8
    assert "+1 blessed" in game.do("shoot", "Bo")
    with pytest.raises(Refusal, match="not in melee"):
        caster("bless").do("cast", "Ada", spell="bless")


@spells
@pytest.mark.parametrize(("level", "missiles"), [(1, 1), (2, 1), (3, 2), (9, 5)])
def test_magic_missile_never_misses(level, missiles):
    game = caster(f"magic-user {level}, magic missile")
    cast(game, "magic missile", [3] * missiles)
    assert hp(game, "Orc") == [30 - 4 * missiles]


@spells
def test_burning_hands_does_the_casters_level_to_every_foe_in_melee():
    game = caster("magic-user 3, burning hands")
    game.add("Goblin", ORC, car=4)
    game.add("Far", ORC, car=5)
    cast(game, "burning hands", [])
    assert hp(game, "Orc", "Goblin", "Far", "Ada") == [27, 5, 8, 8]


@spells
@pytest.mark.parametrize(
    ("size", "dice", "sleepers"),
    [
        ("HD 1", [1, 1, 1, 1], 4),
        ("HD 1+1", [1, 2], 3),
        ("HD 3", [2], 2),
        ("HD 3+1", [1], 1),
        ("HD 4+4", [1], 0),
        ("HD 4+4", [2], 1),
        ("HD 5", [], 0),
        ("HD 1, undead", [], 0),
    ],
)
def test_sleep_takes_so_many_by_hit_dice_for_five_rounds_a_level(size, dice, sleepers):
    game = caster("magic-user 2, sleep", car=1)
    game.add("Goblin", size, count=5, car=5)
    cast(game, "sleep", dice, target="Goblin 1")
    asleep = [who for who in game.scene.characters if has(who, "asleep")]
    assert [who.conditions[0].until for who in asleep] == [11] * sleepers


@spells
@pytest.mark.rule("adnd/conditions")
def test_a_sleep_stops_a_later_blow_and_a_sleeper_is_hit_without_a_roll_and_wakes():
    game = caster("sleep")
    game.do("attack", "Orc")
    assert attacks(cast(game, "sleep", [1, 1, 1, 1])) == []
    game.next_round(dice=[])
    with pytest.raises(Refusal, match="asleep"):
        game.do("attack", "Orc")
    game.do("attack", "Ada")
    game.do("resolve", dice=[*TIE, 5])
    assert (hp(game, "Orc"), game["Orc"].conditions) == ([25], [])


@spells
def test_feather_fall_halves_a_fall():
    game = caster("feather fall")
    cast(game, "feather fall", [])
    game.next_round()
    game.effect("Ada", "thrown off", dice=[4, 3])
    assert hp(game, "Ada") == [5]


@spells
def test_a_web_holds_inside_a_car_until_a_save_at_minus_2():
    game = caster("web")
    cast(game, "web", [18])
    game.next_round(dice=[18])
    assert has(game["Orc"], "webbed")
    game.next_round(dice=[19])
    assert not game["Orc"].conditions
    game = caster("web")
    game.do("gm place", "Orc", zone="roof")
    with pytest.raises(Refusal, match="only inside"):
        game.do("cast", "Ada", spell="web")


@spells
@pytest.mark.parametrize(("zone", "left"), [("inside", [3, 25, 6, 8]), ("roof", [8, 25, 8, 8])])
def test_a_fireball_inside_fills_both_next_cars_and_a_save_halves_it(zone, left):
    game = caster("magic-user 2, fireball")
    game.do("gm place", "Orc", car=5, zone=zone)
    game.add("Next", ORC, car=6, zone=zone)
    game.add("Far", ORC, car=3, zone=zone)
    cast(game, "fireball", [1, 1, 20, 2, 3] if zone == "inside" else [1, 2, 3], target="Orc")
    assert hp(game, "Ada", "Orc", "Next", "Far") == left


@spells
def test_a_lightning_bolt_runs_two_cars_away_from_the_caster():
    game = caster("magic-user 1, lightning bolt", car=5)
    game.add("Bo", by=BEN, car=6)
    game.add("Above", ORC, car=6, zone="roof")
    cast(game, "lightning bolt", [1, 20, 5], target="Orc")
    assert hp(game, "Ada", "Orc", "Bo", "Above") == [8, 25, 6, 8]


@spells
@pytest.mark.parametrize(("orc", "chance"), [("HD 5", 20), ("HD 6", 13), ("HD 1, Int 13", 16)])
def test_only_the_clever_or_the_mighty_save_against_command(orc, chance):
    assert caster("command", orc).odds("cast", "Ada", spell="command").aim == Fraction(chance, 20)


@spells
def test_a_command_costs_one_round():
    game = caster("command")
    game.do("attack", "Orc")
    assert attacks(cast(game, "command", [])) == []
    game.next_round(dice=[])
    assert not game["Orc"].conditions


@spells
@pytest.mark.parametrize(
    ("sheet", "segment", "fails", "most", "rounds"),
    [("cleric 3", 6, [18, 17, 16], 3, 7), ("magic-user 5", 4, [19, 17, 16], 4, 10)],
)
def test_hold_person_differs_by_class_and_is_harder_to_resist_alone(sheet, segment, fails, most, rounds):
    game = caster(f"{sheet}, hold person")
    game.add("Goblin", "HD 1", count=4, car=4)
    chances = [game.odds("cast", "Ada", spell="hold", most=count, by=ANN).aim for count in (1, 2, 3)]
    assert chances == [Fraction(count, 20) for count in fails]
    assert f"Segment {segment}\nAda casts" in cast(game, "hold", [1] * most)
    assert [one.until for who in game.scene.characters for one in who.conditions] == [1 + rounds] * most


@spells
def test_cure_light_wounds_heals_a_d8_by_touch():
    game = caster("cure light wounds x2")
    game.add("Bo", by=BEN, car=5)
    game.do("gm hurt", "Bo", amount=10)
    with pytest.raises(Refusal, match="same car and zone"):
        game.do("cast", "Ada", spell="cure")
    game.do("gm place", "Bo", car=4)
    cast(game, "cure", [6])
    assert hp(game, "Bo") == [4]
    assert game.menu("Ada")["cast"] == ["Bo"]
