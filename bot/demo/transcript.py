"""Steps and posts, written out for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterable

from bot.demo.posts import Control, Post
from bot.demo.script import Step

_WIDTH = 100


def step_line(step: Step, tapped: str = "") -> str:
    if step.tap:
        return f"{step.by.user} taps [{tapped or step.tap}]"
    options = "".join(f" {name}:{value}" for name, value in step.options.items())
    return f"{step.by.user} types /{step.command}{options}"


def post_lines(post: Post, before: Post | None) -> list[str]:
    """A new post whole, or what an edit added to it. Private posts have a dotted margin."""
    if before is None:
        lines = [*post.lines, *(f"(picture: {alt})" for alt in post.pictures), *_control_lines(post.controls)]
    else:
        lines = _added(before.lines, post.lines)
        if (controls := _control_lines(post.controls)) != _control_lines(before.controls):
            lines += controls
    if not lines:
        return []
    notes = [note for note, holds in (("private", post.private), ("edited", before)) if holds]
    margin = ":" if post.private else "|"
    heading = f"  Highball ({', '.join(notes)})" if notes else "  Highball"
    if before and post.pictures and not post.private:
        heading = "  The board changes"
    return [heading, *(f"  {margin} {line}" for line in lines)]


def wrapped(told: str) -> str:
    """Fold long lines inside their margin."""
    return "\n".join(map(_folded, told.splitlines()))


def _folded(line: str) -> str:
    margin = line[:3] if line.startswith(" ") else ""
    return textwrap.fill(line, _WIDTH, subsequent_indent=f"{margin}   ", break_on_hyphens=False)


def _added(before: Iterable[str], after: Iterable[str]) -> list[str]:
    unmatched = Counter(before)
    added = []
    for line in after:
        unmatched[line] -= 1
        if unmatched[line] < 0:
            added.append(line)
    return added


def _control_lines(controls: list[Control]) -> list[str]:
    options = [
        f"( ) {one.label}: {one.detail}" if one.detail else f"( ) {one.label}"
        for one in controls
        if one.value is not None
    ]
    buttons = " ".join(f"[{one.label}]" for one in controls if one.value is None)
    return [*options, buttons] if buttons else options
