"""`minewise serve`."""

from __future__ import annotations

import signal
import sys
from pathlib import Path

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.output import say


@click.command("serve")
@board_options
@click.option(
    "--host", default="127.0.0.1", metavar="H", help="The address to listen on; by default loopback."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="P", help="By default 8000.")
@click.option("--guests", "for_guests", is_flag=True, help="Give each visitor games of their own, not yours.")
@click.option("--public-url", metavar="URL", help="The address of a proxy in front. It implies --guests.")
@click.option(
    "--max-players", type=click.IntRange(1), default=20, metavar="N", help="Tabs at one time; by default 20."
)
def command(
    options: BoardOptions, host: str, port: int, for_guests: bool, public_url: str | None, max_players: int
) -> None:
    """Play in a browser.

    On loopback it plays with your own history. On any other address each visitor is a guest.

    \b
    Examples:
      minewise serve --level expert
      minewise serve --guests --port 8080
    """
    import asyncio

    from minewise.engine.puzzle import given_cells
    from minewise.formats import share
    from minewise.storage.database import data_folder
    from minewise.web import guests
    from minewise.web.access_policy import AccessPolicy, site_of
    from minewise.web.server import serve
    from minewise.web.site import Site

    if public_url is not None and site_of(public_url) is None:
        raise click.UsageError("--public-url must be an address that begins with http:// or https://")
    record = options.record()
    if options.board is not None and record.layout:
        # Read once, here: a served game opens no path.
        options = options._replace(board=share.write(record.layout, record.start, given_cells(record)))
    access = AccessPolicy(host, public_url)
    for_guests = for_guests or access.open_to_others

    def game_command(folder: Path, tab: str) -> list[str]:
        own = [f"--home={folder}", f"--tab={tab}", *["--guest"] * for_guests]
        return [sys.executable, "-P", "-m", "minewise.cli.served", *own, *options.arguments]

    def announce() -> None:
        print(f"Minewise is at {public_url or access.address(site.port)}", flush=True)
        if public_url:
            say(f"The proxy should pass requests on to {access.address(site.port)}.")
        if for_guests:
            say("There is no login and no TLS: whoever can reach this address can play.")
            say(
                f"Each visitor is a guest, whose games are cleared after {guests.DAYS_KEPT} days without use."
            )
        say("Ctrl-C saves every game and stops.")

    site = Site(
        access, data_folder().absolute(), game_command, for_guests=for_guests, max_players=max_players
    )
    if asyncio.run(serve(site, port, announce)) == signal.SIGINT:
        raise click.Abort
