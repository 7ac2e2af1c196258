"""Drives the full-screen player by its keys, on a terminal of 80 by 24."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

from interpreter.bots import Bots
from interpreter.players.terminal.fullscreen.app import TableApp
from interpreter.players.terminal.game_loop import GameLoop
from interpreter.publish.text.passages import Passage


def on_screen(app):
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips).replace("\xa0", " ")


def sit(game, seats, script):
    app = TableApp(GameLoop(game, Bots(seats, 1)), [Passage("", "Lay your best card.")])

    async def run():
        async with app.run_test(size=(80, 24)) as pilot:

            async def press(*keys):
                await pilot.press(*keys)
                await pilot.pause()
                return on_screen(app)

            await script(press)

    # In a thread of its own, since a browser test may have left a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(copy_context().run, asyncio.run, run()).result()
    return app
