"""What simcord's page needs in order to carry a live game.

All use of simcord's private names is here, which is why its version is pinned. tests/demo/test_browser.py
covers it. One more patch needs no private name: `stage.py` declares the round clock's sleep.
"""

import asyncio
from collections.abc import Mapping
from datetime import UTC, datetime
from time import monotonic
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview

_TICK = 0.25

_WATCH_THE_READER = """
  let readerMoved = -Infinity;
  for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown", "pointermove"]) {
    ui.timeline.addEventListener(gesture, (event) => {
      const onScrollbar = event.buttons && event.target === ui.timeline;
      const pagingUp = ["ArrowUp", "PageUp", "Home"].includes(event.key);
      if (onScrollbar || pagingUp || event.deltaY < 0 || event.touches) readerMoved = performance.now();
    }, { passive: true });
  }
  ui.timeline.addEventListener("click", (event) => {
    if (!event.target.closest(".component-button")) return;
    readerMoved = -Infinity;
    state.scrollIntent = { policy: "bottom" };
  }, true);
  const following = () => state.scrollIntent?.policy === "bottom" && performance.now() - readerMoved > 500;
"""
_COUNT_DOWN = """
  if (valid && style === "R") {
    const due = performance.now() + date.getTime() - new Date(options.presentationTime).getTime();
    const words = new Intl.RelativeTimeFormat(options.locale || "en-US");
    const ticking = setInterval(() => {
      const left = Math.round((due - performance.now()) / 1000);
      if (!time.isConnected || left < 0) clearInterval(ticking);
      else if (left < 60) time.textContent = words.format(left, "second");
      else if (left < 3600) time.textContent = words.format(Math.round(left / 60), "minute");
    }, 1000);
  }
"""
_HIDE_THE_TEST_BENCH = """
#messages-sidebar, #messages-toggle, #refresh, #capture-open, #inspector-toggle, #view-action-output {
  display: none !important;
}
"""

PATCHES = {
    # The page stops following new messages as soon as a picture moves the bottom away. Open at the bottom,
    # stay there until the reader scrolls up, and go back for the answer to a button.
    "/timeline.js": {
        '{ policy: "target", targetId: String(snapshot.targetId) }': '{ policy: "bottom" }',
        "let correction = null;": f"let correction = null;{_WATCH_THE_READER}",
        '<= 1 ? "bottom"': '<= 1 || following() ? "bottom"',
    },
    # A countdown is worked out once, and then stands still.
    "/text.js": {"  if (title) time.title = title;": f"  if (title) time.title = title;{_COUNT_DOWN}"},
    # The list of a command's options leaves out what each is for.
    "/commands.js": {'"command-suggestion-ellipsis", "…"': '"command-suggestion-meta", value.description'},
    "/preview.css": {
        # An option's padding is counted into its width, which clips what is typed.
        "max-width: 220px; min-height: 24px;": "max-width: 220px; min-height: 20px; box-sizing: content-box;",
        # On a phone the toolbar takes two rows, the second only to say that a tap went through.
        "--toolbar-height: 112px;": "--toolbar-height: 52px;",
        "#action-status { flex: 1 1 100%;": "#action-status { display: none; flex: 1 1 100%;",
        # These are for debugging a bot, and crowd out the game.
        ".preview-workspace { position": _HIDE_THE_TEST_BENCH + ".preview-workspace { position",
    },
}
"""For each of the page's files, what to find in it and what to put there."""


def start_today(env: simcord.Env) -> None:
    """simcord's clock starts on a fixed date, which would show on every message and countdown."""
    env.backend.clock._epoch = datetime.now(UTC).replace(microsecond=0)


class LivePage:
    """Patches a preview that has not been entered yet."""

    def __init__(
        self, env: simcord.Env, preview: Preview, channels: Mapping[int, simcord.ChannelHandle] | None = None
    ) -> None:
        """`channels` gives, by user id, the channel that each viewer sees. A preview knows only one."""
        self._env, self._preview, self._channels = env, preview, channels or {}
        self._first_channel = preview.channel
        # simcord does one thing at a time, and a refresh in the middle of an action wedges the page.
        self._turn = asyncio.Lock()
        self._act, self._serve = preview._action, preview._server._static
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        preview._server._static = self._serve_patched  # type: ignore[method-assign]

    async def keep_time(self) -> None:
        """Move simcord's clock with the real one and show what timers post, until the page is closed."""
        then = monotonic()
        while True:
            await asyncio.sleep(_TICK)
            async with self._turn:
                if self._preview._closed:
                    return
                requests, now = len(self._env.http_requests), monotonic()
                await self._env.advance_time(now - then)
                then = now
                if len(self._env.http_requests) > requests and not self._preview._closed:
                    await self._preview.refresh()

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            # A round may have been posted since the page last looked, which is no reason to refuse a tap.
            if (page := self._preview._pages.get(context_id or "")) and "published_revision" in body:
                body = {**body, "published_revision": page.revision}
            if page:
                viewer = body.get("viewer_id", "") if body.get("kind") == "viewer" else page.viewer.id
                self._follow(page, str(viewer))
            try:
                return await self._act(context_id, body)
            finally:
                self._preview.channel = self._first_channel

    def _follow(self, page: Any, viewer: str) -> None:
        """Point a page at its viewer's channel, and the preview too for the length of one action."""
        if viewer.isdecimal() and (channel := self._channels.get(int(viewer))):
            page.channel_id, self._preview.channel = channel.id, channel

    async def _serve_patched(self, request: web.Request) -> web.Response:
        response: web.Response = await self._serve(request)
        for old, new in PATCHES.get(request.path, {}).items():
            response.text = (response.text or "").replace(old, new)
        return response
