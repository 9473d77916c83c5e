"""The synced commands, against the contract's names and Discord's limits."""

import pytest

from tests.manual import leaves, payload

CONTRACT = {
    "train start": "*system preset speed opponent",
    "train show, train log, train replay, help, forget-me, setup gm-role": "",
    "character add": "*name sheet count side car zone hidden at",
    "character show, character edit, character remove, character import, character save": "",
    "roll": "*dice",
    "odds": "who",
    "rule": "*name",
    "gm next, gm unlink, gm share, gm export, gm pause, gm resume, gm end": "",
    "gm timer": "*every",
    "gm hazard": "roll",
    "gm speed": "*to",
    "gm place": "*who car zone at",
    "gm undo": "steps",
    "gm link": "*channel",
    "gm load": "*file",
    "deadlands flip, deadlands board, deadlands leap": "car who modifier odds",
    "deadlands jump-off, deadlands climb, deadlands walk, deadlands climb-under": "who modifier odds",
    "deadlands crawl, deadlands climb-out, deadlands get-between, deadlands couple": "who modifier odds",
    "deadlands drive, deadlands fling, deadlands trait": "who modifier odds",
    "deadlands uncouple": "method tallow who modifier odds",
    "deadlands attack, 7thsea attack, adnd attack, adnd shoot, adnd boulder": "target who modifier odds",
    "deadlands cross, deadlands learn, deadlands move, deadlands chip, deadlands hold, deadlands done": "who",
    "necromunda layout, necromunda score, 7thsea jolt, 7thsea runaway, adnd surprise, adnd resolve": "",
    "necromunda deploy, necromunda tactics, necromunda done, necromunda bottle, necromunda flee": "who",
    "necromunda move, necromunda charge, necromunda shoot, necromunda fight": "who odds",
    "necromunda climb-back": "who modifier odds",
    "necromunda aim, necromunda stand, necromunda cargo, adnd prepare, adnd move, adnd aid": "who odds",
    "necromunda console": "effect target who modifier odds",
    "7thsea climb": "half who modifier odds",
    "7thsea attack": "raises",
    "7thsea move, 7thsea board, 7thsea roll, 7thsea rein-in, adnd stunt": "who odds",
    "7thsea fall": "direction who",
    "hove capacity": "*wheels armoured",
    "hove move": "throttle who odds",
    "hove build, hove line": "",
    "hove fire, hove load, hove unload, hove march, hove storm, hove clear": "who",
}
KINDS = {"car": 4, "roll": 4, "odds": 5, "half": 5, "armoured": 5, "hidden": 5, "who": 3, "target": 3}


@pytest.fixture
async def commands():
    return await payload()


def test_every_command_and_option_of_the_contract_exists_and_nothing_more_is_required(commands):
    synced = {name: {one["name"]: one for one in leaf.get("options", [])} for name, leaf in leaves(commands)}
    for names, wanted in CONTRACT.items():
        for name in names.split(", "):
            assert set(wanted.replace("*", "").split()) <= synced[name].keys(), name
            required = {option for option, spec in synced[name].items() if spec.get("required")}
            assert required == {word[1:] for word in wanted.split() if word[0] == "*"}, name


def test_the_contracts_options_have_its_types(commands):
    for name, leaf in leaves(commands):
        for option in leaf.get("options", []) if name != "roll" else []:
            assert option["type"] == KINDS.get(option["name"], option["type"]), (name, option["name"])


def size(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(size, [*node.get("options", []), *node.get("choices", [])]))


def test_the_commands_fit_discords_limits(commands):
    def check(node):
        assert 1 <= len(node["name"]) <= 32
        assert 1 < len(node["description"]) <= 100
        assert not node["description"].endswith("…"), node
        assert len(node.get("options", [])) <= 25
        assert len(node.get("choices", [])) <= 25
        for option in node.get("options", []):
            check(option)

    for command in commands:
        assert size(command) <= 8_000, command["name"]
        check(command)


async def test_commands_are_synced_again_only_when_they_have_changed(club):
    def syncs():
        return sum(one.method == "PUT" and one.path.endswith("/commands") for one in club.env.http_requests)

    await club.restart()
    assert syncs() == 1
    await club.sql("UPDATE settings SET value = 'an older release' WHERE key = 'commands'")
    await club.restart()
    assert syncs() == 2
