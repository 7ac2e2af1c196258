"""A bot that thinks until it is told to stop. Worker processes import it from here."""

import os
import time


class SlowBot:
    def __init__(self, folder, stream):
        self._folder = folder

    def choose(self, decision, sample):
        (self._folder / "draft").write_text(f"{os.getpid()} {sample(1).is_sample}")
        (self._folder / "draft").replace(self._folder / "thinking")
        while not (self._folder / "enough").exists():
            time.sleep(0.02)
        return 0
