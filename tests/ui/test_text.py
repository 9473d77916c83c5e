import discord
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.render import parts
from bot.ui.render.pages import paginate
from bot.ui.render.parts import Button
from bot.ui.render.text import clip, escape, length


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Ada (30 mph, SF 3): 8+3 = 11, <0.1%", "Ada (30 mph, SF 3): 8+3 = 11, <0.1%"),
        ("**Bo** _x_ ||y||", r"\*\*Bo\*\* \_x\_ \|\|y\|\|"),
        ("@everyone <@&1> <#2> <t:3>", "@\u200beveryone \\<@\u200b&1> \\<#2> \\<t:3>"),
        ("[x](https://a.example) discord.gg/x", "\\[x\\](https:\u200b//a.example) discord.\u200bgg/x"),
        ("# Big\n> quote\n- item\n1. one", "\\# Big\n\\> quote\n\\- item\n1\\. one"),
        ("Use `/gm next`, not `rm`", "Use `/gm next`, not `rm`"),
        ("``` `a`b`@x`", "\\`\\`\\` `a`b\\`@\u200bx\\`"),
    ],
)
def test_users_text_is_shown_as_text(text, shown):
    assert escape(text) == shown


def test_clipping_counts_as_discord_might():
    assert clip("abc", 3) == "abc"
    assert clip("abcd", 3) == "ab…"
    assert length(clip("🚂" * 50, 80)) <= 80


words = st.text("ab🚂", min_size=1, max_size=40)
lines = st.lists(words, min_size=1, max_size=20).flatmap(
    lambda some: st.integers(1, 12).map(lambda n: " ".join(some * n))
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(lines, min_size=1, max_size=20), st.booleans())
def test_pages_fit_and_drop_nothing(text, framed):
    buttons = (Button.to("Act", "act", 1),)
    pages = paginate(["\n".join(text), buttons], framed=framed)
    texts = ["\n".join(part for part in page.parts if isinstance(part, str)) for page in pages]
    assert all(length(one) <= (4_000 if framed else 2_000) for one in texts)
    assert " ".join(texts).split() == " ".join(text).split()
    assert pages[-1].parts[-1] == buttons


@pytest.mark.parametrize("look", [parts.PRIMARY, parts.SECONDARY, parts.SUCCESS, parts.DANGER])
async def test_a_button_takes_its_style_from_us_or_from_discord_py(look):
    theirs = discord.ButtonStyle[look.name]
    assert look == theirs
    for style in (look, theirs):
        (page,) = paginate([(Button.to("Go", "act", 1, style=style),)])
        assert page.to_send()["view"].children[0].style is theirs
