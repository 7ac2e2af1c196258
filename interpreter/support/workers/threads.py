"""An ordered `map` on threads, for work that frees the GIL. Nothing is pickled or started."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from itertools import islice
from queue import SimpleQueue
from time import monotonic
from typing import Any

from dsl.languages import in_this_language
from interpreter.support.workers.batches import SENT_PER_WORKER, WAKE_SECONDS


def map_on_threads(
    function: Callable[[Any], Any], tasks: Iterator[Any], width: int, until: float
) -> Iterator[Any]:
    """Once it is closed, a task under way is left to end by itself.

    The threads of a ThreadPoolExecutor would be waited for at exit, and so keep Ctrl-C waiting.
    """
    waiting = SimpleQueue[tuple[Future[Any], Any] | None]()
    sent = deque[Future[Any]]()

    def work() -> None:
        for future, task in iter(waiting.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function(task))
                except BaseException as error:
                    future.set_exception(error)

    threads = 0
    try:
        while True:
            for task in islice(tasks, SENT_PER_WORKER * width - len(sent)):
                sent.append(Future())
                waiting.put((sent[-1], task))
                if threads < width:
                    threads += 1
                    threading.Thread(target=in_this_language(work), daemon=True).start()
            if not sent or (left := until - monotonic()) <= 0:
                return
            if wait([sent[0]], min(left, WAKE_SECONDS)).done:
                yield sent.popleft().result()
    finally:
        for future in sent:
            future.cancel()
        for _ in range(threads):
            waiting.put(None)
