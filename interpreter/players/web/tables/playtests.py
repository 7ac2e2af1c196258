"""What the lobby shows its owner of each rulebook's real games: their reports, and the notes."""

import asyncio
import secrets
from collections.abc import Sequence
from functools import partial

from interpreter.catalogue import recorded as words
from interpreter.lab.recorded.groups import Group, grouped
from interpreter.lab.recorded.report import BotGames, Loaded, loaded, recorded_report
from interpreter.players.web.refusals import Refused
from interpreter.players.web.storage.history import played_by_people, record_of
from interpreter.players.web.storage.rows import Listing
from interpreter.players.web.tables.registry import TableRegistry
from interpreter.players.web.tables.review import note_json
from interpreter.players.web.tables.rulebooks import as_refusals
from interpreter.players.web.tables.tokens import HOST, Tokens
from interpreter.publish.html.playtest import recorded_page
from interpreter.publish.text.recorded import comparison, heading_lines
from interpreter.records.saves import SaveError
from interpreter.records.views import Json
from interpreter.support.json_output import to_json
from interpreter.support.shell import as_typed
from interpreter.support.workers.pool import WorkersError

MAX_PAGES = 16


class Playtests:
    """Reports on real games. A rulebook goes by its file's name, which all its versions share."""

    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._pages: dict[str, str] = {}

    def listing(self, rulebook: str) -> Json:
        tables = self._tables(rulebook)
        notes = [
            note_json(note)
            | {"table": table.id, "number": number, "token": Tokens(table.setup).of(HOST)}
            | {"version": table.version, "played": table.played, "over": table.over}
            for table in tables
            if table.notes
            for number, note in self._registry.store.notes(table.id).items()
        ]
        return {"groups": to_json(self._groups(tables)), "notes": notes}

    async def report(self, rulebook: str, key: str | None) -> Json:
        """The summary of a group's report, with the address of its page."""
        groups = self._groups(await asyncio.to_thread(self._tables, rulebook))
        group = next((each for each in groups if key in (None, each.key)), None)
        if group is None:
            raise Refused("not-found")
        data = str(self._registry.store.path)
        command = as_typed("cardwright", "report", "--data", data, "--group", group.key)
        work = partial(_reported, group.version, await asyncio.to_thread(loaded, group), command)
        try:
            with as_refusals():
                summary, page = await self._registry.bot_pool.run(work)
        except SaveError as error:
            raise Refused("cannot-resume", reason=error) from None
        except WorkersError:
            raise Refused("worker-died") from None
        self._pages[id := secrets.token_urlsafe(18)] = page
        if len(self._pages) > MAX_PAGES:
            del self._pages[next(iter(self._pages))]
        return summary | {"page": f"/reports/{id}"}

    def page(self, id: str) -> str:
        if id not in self._pages:
            raise Refused("not-found")
        return self._pages[id]

    def _tables(self, rulebook: str) -> list[Listing]:
        return [
            each for each in played_by_people(self._registry.store) if each.rulebook == rulebook
        ]

    def _groups(self, tables: Sequence[Listing]) -> list[Group]:
        return grouped(record_of(self._registry.store, table) for table in tables)


def _reported(version: str, saves: Sequence[Loaded], command: str) -> tuple[Json, str]:
    report = recorded_report(version, saves, BotGames())
    summary = {
        "about": list(heading_lines(report)),
        "findings": [finding.text for finding in report.people.opening],
        "headings": words.COMPARISON_HEADINGS,
        "rows": comparison(report),
    }
    return summary, recorded_page(report, command)
