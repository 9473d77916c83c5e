import json
import re
import unicodedata
from functools import reduce
from operator import getitem

import pytest

from bot.rules.files.export import write_export
from bot.rules.model.refusal import Refusal
from tests.rules.files.systems import SCENARIO, SYSTEMS, load
from tests.rules.game import Game

GONE = object()


def exported(scene):
    return write_export(SYSTEMS[scene.system], scene).decode()


def edited(path, value, export=None):
    document = json.loads(export or exported(load(SCENARIO)))
    holder = reduce(getitem, path[:-1], document)
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return json.dumps(document, indent=2)


@pytest.mark.parametrize(
    ("key", "preset"), [(key, preset) for key, system in SYSTEMS.items() for preset in system.presets]
)
def test_export_then_load_gives_the_same_scene(key, preset):
    scene = Game(SYSTEMS[key], preset).scene
    assert load(exported(scene)) == scene


def test_a_scene_in_mid_play_keeps_its_hazards_and_its_secrets():
    game = Game(SYSTEMS["7thsea"])
    game.scene = load(SCENARIO)
    for _ in range(3):
        game.next_round()
    assert game.scene.round == 3
    assert load(exported(game.scene)) == game.scene


def test_an_export_that_another_program_has_saved_again_is_the_same():
    text = unicodedata.normalize("NFD", exported(load(SCENARIO))).replace('"roof"', '"Roof "')
    assert load(json.dumps(json.loads(text, parse_int=float), sort_keys=True)) == load(SCENARIO)


def test_a_scene_at_every_limit_still_loads_and_exports():
    effects = f'name = "{"N" * 40}"\ntext = "{"Go, on. " * 37}"\nrule = "duck"\nzones = ["roof", "side"]\n'
    parts = [
        f'system = "deadlands"\ncars = {["locomotive", *["coach"] * 29]}\n[hazards]\ndice = "d100"\n',
        *(
            f"[[hazards.rows]]\nroll = {n}\n{effects}[[events]]\nround = {n}\n{effects}"
            for n in range(1, 101)
        ),
        f'[[characters]]\nname = "{"N" * 36}"\nsheet = "Lawman"\ncount = 100',
    ]
    scene = load("".join(parts))
    assert (len(scene.cars), len(scene.characters), len(scene.events)) == (30, 100, 100)
    assert load(exported(scene)) == scene


def test_an_export_names_no_player():
    scene = load(SCENARIO)
    scene.characters[0].owner = 123456789
    assert "123456789" not in exported(scene)
    assert load(exported(scene)) == load(SCENARIO)


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        (["format"], 2, "format 2, from a newer Highball"),
        (["format"], True, "a whole number"),
        (["format"], GONE, "“format” is missing"),
        (["system"], "gurps", "no system “gurps”"),
        (["system"], "\x02", "control character"),
        (["channel"], 5, "no key “channel”"),
        (["characters", 0, "owner"], 5, "(characters #1, owner): A file cannot say who plays"),
        (["characters", 0, "sheet", "flesh_wound"], 1, "Did you mean flesh_wounds"),
        (
            ["characters", 0, "sheet", "flesh_wounds"],
            10**15,
            "(characters #1, sheet, flesh_wounds): This runs",
        ),
        (["characters", 0, "name"], "\x02Zoë\x03", "control character"),
        (["characters", 0, "name"], "blade 1", "(characters #2): Two characters are called"),
        (["characters", 0, "side"], "Es\u202ecort", "invisible characters"),
        (["characters", 0, "car"], 0, "(characters #1): There is no car 0"),
        (["characters", 0, "zone"], "under", "no under for Zoë"),
        (["characters", 0, "id"], 1, "an id of its own"),
        (["characters", 1], None, "(characters #2): This should be a table, not null"),
        (["cars"], [], "at least one car"),
        (["cars", 0, "adrift"], 5, "cannot be adrift"),
        (["best"], {"margin": 1, "text": "\x02"}, "(best, text): There is a control character"),
        (["options", "deadline"], "0" * 50 + "2m", "(options, deadline): “000"),
        (["options", "\x02"], "on", "control character"),
        (["conditions", "attacks"], 999, "from -200 to 200"),
        (["next_hazard"], 7, "(next_hazard): The hazard table has no 7"),
        (["round"], -1, "(round): This runs from 0"),
    ],
)
def test_an_edit_that_play_could_not_have_made_is_refused(path, value, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        load(edited(path, value))


@pytest.mark.parametrize("key", ["format", "system", "cars", "state", "round", "last_id", "zone", "dice"])
def test_a_misspelt_key_is_refused_with_its_line_and_a_suggestion(key):
    text = exported(load(SCENARIO)).replace(f'"{key}":', f'"{key}z":', 1)
    line = text[: text.index(f'"{key}z"')].count("\n") + 1
    with pytest.raises(Refusal, match=f"^Line {line} .*Did you mean {key}"):
        load(text)


def test_derived_scores_may_be_left_out_but_not_changed():
    scene = Game(SYSTEMS["necromunda"], "rival-crew").scene
    export = exported(scene)
    gang = next(iter(json.loads(export)["scores"]))
    assert load(edited(["scores"], GONE, export)) == scene
    with pytest.raises(Refusal, match=r"\(scores\): This is worked out from the rest"):
        load(edited(["scores", gang], 9, export))
    with pytest.raises(Refusal, match="Did you mean scores"):
        load(export.replace('"scores"', '"score"'))


def test_a_speed_that_the_system_lacks_is_refused():
    with pytest.raises(Refusal, match=r"(?i)speed"):
        load(edited(["speed"], 50, exported(Game(SYSTEMS["necromunda"]).scene)))


@pytest.mark.parametrize("text", ['{"name": "Ada", "wildcard": true}', '[{"name": "Ada"}]'])
def test_other_json_is_sent_to_the_character_import(text):
    with pytest.raises(Refusal, match="/character import"):
        load(text)
