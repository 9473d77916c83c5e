import pytest

from cogs import SYSTEMS
from tests.manual import leaves, payload

TEXT = 3
NOTHING_TO_OFFER = {("character unsave", "name"), ("gm option", "value"), ("train start", "preset")}


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_autocomplete_offers_something_within_discords_limits(club, system):
    await club.start(system, preset=list(SYSTEMS[system].presets)[1])
    await club.gm.do("character add", name="W" * 40)
    groups = {system} | ({"train", "character", "gm", "odds", "rule"} if system == "deadlands" else set())
    asked = set()
    for name, leaf in leaves(await payload()):
        for option in leaf.get("options", []) if name.split()[0] in groups else []:
            # Options of one name and description share a completer, so one of each is enough.
            kind = (option["name"], option["description"])
            if option.get("autocomplete") and kind not in asked and (name, kind[0]) not in NOTHING_TO_OFFER:
                asked.add(kind)
                choices = await club.gm.actor.autocomplete(club.channel, name, option["name"], "")
                assert 0 < len(choices) <= 25, (name, kind)
                assert all(len(one["name"]) <= 100 >= len(str(one["value"])) for one in choices)
    assert asked


async def test_every_label_is_accepted_in_place_of_its_value(club):
    """After a paste or a change of channel, clients send a choice's label.

    A system's own completers give plain names, so one system stands for all.
    """
    await club.start("deadlands", preset="heist")
    await club.gm.do("character add", name="Ada")
    others = set(SYSTEMS) - {"deadlands"}
    seen, differing = set(), set()
    for name, leaf in leaves(await payload()):
        for option in leaf.get("options", []) if name.split()[0] not in others else []:
            kind = (option["name"], option["description"])
            # A client refuses to send text for a number.
            if not option.get("autocomplete") or option["type"] != TEXT or kind in seen:
                continue
            seen.add(kind)
            choices = await club.gm.actor.autocomplete(club.channel, name, option["name"], "")
            for choice in [one for one in choices if one["name"] != one["value"]][:2]:
                differing.add(name)
                by_label = await club.gm.do(name, **{option["name"]: choice["name"]})
                by_value = await club.gm.do(name, **{option["name"]: choice["value"]})
                assert by_label.text == by_value.text, (name, choice)
    assert {"rule", "gm option"} <= differing


async def test_a_settings_values_are_offered_when_its_label_is_sent_for_its_name(club):
    await club.start("deadlands")
    label = "hazards: Roll a hazard every round"
    assert set(await club.gm.suggestions("gm option", "value", name=label)) == {"on", "off"}
