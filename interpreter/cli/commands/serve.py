"""`cardwright serve`: runs the web server for the card table and the studio."""

import errno
import os
import sys
from contextlib import closing, suppress
from pathlib import Path

import click

from dsl.text.reasons import os_reason
from interpreter.api.bundled_rulebooks import locate
from interpreter.catalogue import server as words
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.language import given_language
from interpreter.cli.output import CommandError, say, warn
from interpreter.cli.signals import stops_as_ctrl_c


def _read_hosts(
    _context: click.Context, _flag: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    from interpreter.players.web.http.security import allowed_host

    for name in names:
        try:
            allowed_host(name)
        except ValueError:
            raise click.BadParameter(words.BAD_HOST.format(name=name)) from None
    return names


@subcommand("serve", help=lambda: words.SERVE)
@argument("places", nargs=-1, metavar="[RULEBOOK or FOLDER]...")
@option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help=lambda: words.PORT_FLAG
)
@option("--host", default="127.0.0.1", metavar="ADDRESS", help=lambda: words.HOST_FLAG)
@option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    callback=_read_hosts,
    help=lambda: words.ALLOW_HOST_FLAG,
)
@option("--data", type=click.Path(path_type=Path), metavar="FILE", help=lambda: words.DATA_FLAG)
@option(
    "--games",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help=lambda: words.GAMES_FLAG,
)
@option("--open", "open_browser", is_flag=True, help=lambda: words.OPEN_FLAG)
@option("--new-link", is_flag=True, help=lambda: words.NEW_LINK_FLAG)
def command(
    places: tuple[str, ...],
    port: int,
    host: str,
    names: tuple[str, ...],
    data: Path | None,
    games: Path | None,
    open_browser: bool,
    new_link: bool,
) -> None:
    from platformdirs import user_data_path

    from interpreter.players.web.http.routes import Website
    from interpreter.players.web.http.security import is_loopback
    from interpreter.players.web.http.server import (
        address_of,
        listen,
        make_app,
        make_server,
        public_address,
    )
    from interpreter.players.web.refusals import Refused
    from interpreter.players.web.storage.database import StoreError
    from interpreter.players.web.storage.store import Store
    from interpreter.players.web.tables.lobby import Lobby
    from interpreter.players.web.tables.registry import TableRegistry
    from interpreter.studio.home.routes import Home
    from interpreter.studio.routes import Studio

    lobby = Lobby([_existing_path(place) for place in places], games)
    try:
        listener = listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(words.PORT_IN_USE.format(port=port)) from None
        number = error.errno or 0
        reason = os_reason(OSError(number, os.strerror(number)) if number > 0 else error)
        raise CommandError(
            words.CANNOT_LISTEN.format(host=host, port=port, reason=reason)
        ) from None
    with listener:
        file = data or user_data_path("cardwright", appauthor=False) / "tables.sqlite"
        try:
            store = Store(file, warn)
        except StoreError as error:
            raise CommandError(str(error)) from None
        with stops_as_ctrl_c(), closing(store), suppress(KeyboardInterrupt):
            site = Website(TableRegistry(store, lobby, warn))
            owners_routes = [*Studio(site).routes(), *Home(site).routes()]
            server = make_server(make_app(site, host, names, owners_routes, given_language()))
            try:
                if new_link:
                    store.renew_owner_token()
                link = f"{address_of(listener)}/#owner={site.owner_token}"
            except Refused as refusal:
                raise CommandError(str(refusal)) from None
            reach = words.LOCAL_ONLY if is_loopback(host) else words.OTHER_DEVICES
            if address := public_address(names):
                reach = words.PUBLIC_ADDRESS.format(address=address)
            _announce(link, reach, open_browser)
            server.run([listener])
    warn(words.STOPPED.format(file=file))


def _existing_path(typed: str) -> Path:
    """The path of a file or folder. It may be broken or empty, to be mended while serving."""
    path = locate(typed)
    if not os.path.exists(path):
        raise CommandError(words.NO_SUCH_PLACE.format(place=typed))
    return path.absolute()


def _announce(link: str, reach: str, open_browser: bool) -> None:
    say(words.OWNER_LINK.format(link=link))
    say(words.KEEP_IT)
    say(reach)
    sys.stdout.flush()
    if open_browser:
        import webbrowser
        from threading import Thread

        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
