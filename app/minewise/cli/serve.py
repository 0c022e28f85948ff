"""The `minewise serve` command, which serves the game to browsers."""

from __future__ import annotations

import asyncio
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.output import print_message
from minewise.engine.puzzle import given_cells
from minewise.formats import share
from minewise.storage.folder import data_folder
from minewise.web.access_policy import AccessPolicy, host_and_port
from minewise.web.guests import GuestLimits, Guests
from minewise.web.owner import has_browser, opened_in_browser


@click.command("serve")
@board_options
@click.option("--host", default="127.0.0.1", metavar="H", help="Address to listen on (default: loopback).")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="P",
    help="Port to listen on (default: 8000).",
)
@click.option("--no-browser", is_flag=True, help="Only print the address; do not open it.")
@click.option("--guests", "for_guests", is_flag=True, help="Let others play too, each with their own games.")
@click.option("--public-url", metavar="URL", help="Public address of a reverse proxy. Implies --guests.")
@click.option(
    "--max-players",
    type=click.IntRange(1),
    default=20,
    metavar="N",
    help="Maximum number of open tabs (default: 20).",
)
@click.option(
    "--guest-mb",
    type=click.IntRange(0),
    default=GuestLimits().megabytes_each,
    metavar="N",
    help=f"Storage limit for each guest, in megabytes (default: {GuestLimits().megabytes_each}).",
)
@click.option(
    "--all-guests-mb",
    type=click.IntRange(0),
    default=GuestLimits().megabytes_in_all,
    metavar="N",
    help=f"Storage limit for all guests together, in megabytes (default: {GuestLimits().megabytes_in_all}).",
)
@click.option(
    "--delete-guests-after",
    type=click.IntRange(1),
    metavar="DAYS",
    help="Delete a guest's games after this many days without a visit (default: never).",
)
def command(
    options: BoardOptions,
    host: str,
    port: int,
    no_browser: bool,
    for_guests: bool,
    public_url: str | None,
    max_players: int,
    guest_mb: int,
    all_guests_mb: int,
    delete_guests_after: int | None,
) -> None:
    """Play in a browser.

    The printed link contains a secret, and anyone who has it can play with your history. With --guests, or
    when listening on any address other than loopback, everyone else plays as a guest.

    \b
    Examples:
      minewise serve --level expert
      minewise serve --guests --port 8080
    """
    from minewise.web.server import serve  # noqa: PLC0415
    from minewise.web.site import Site  # noqa: PLC0415

    if public_url is not None and host_and_port(public_url) is None:
        raise click.UsageError("--public-url must be an address that begins with http:// or https://")
    record = options.record()
    if options.board is not None and record.layout:
        # Served games may not open files, so the board is read here and passed on as a share code.
        options = options._replace(
            board=share.write(record.layout, record.start, given_cells(record), pace=record.rival)
        )
    access = AccessPolicy(host, public_url)
    home = data_folder().absolute()
    limits = GuestLimits(guest_mb, all_guests_mb, delete_guests_after)
    guests = Guests(home, limits) if for_guests or access.open_to_others else None

    def game_command(folder: Path, tab: str, guest_quota: int | None) -> list[str]:
        # The folder is relative, because cmd.exe would expand a %name% in the data folder's own path.
        tab_arguments = [f"--folder={folder.relative_to(home)}", f"--tab={tab}"]
        if guest_quota is not None:
            tab_arguments.append(f"--guest-quota={guest_quota}")
        return [sys.executable, "-P", "-m", "minewise.cli.served", *tab_arguments, *options.arguments]

    def announce() -> None:
        local = access.address(site.port)
        address = site.secret.add_to_url(public_url or local)
        print(f"Minewise is at {address}", flush=True)
        print_message("That link contains a secret: anyone who has it can play with your history.")
        if public_url:
            print_message(f"The proxy should forward requests to {local}.")
        elif not access.loopback:
            print_message("There is no TLS, so use the link only on a network that you trust.")
        if access.listens_everywhere and not public_url:
            print_message("On another device, put this machine's name or address in the link.")
        if guests:
            print_message(f"Anyone else who can reach {public_url or local} plays as a guest.")
        print_message("Ctrl-C saves every game and stops.")
        if has_browser() and not no_browser:
            until_exit.enter_context(opened_in_browser(home, address))

    site = Site(access, home, game_command, guests=guests, max_players=max_players)
    with ExitStack() as until_exit:
        if asyncio.run(serve(site, port, announce)) == signal.SIGINT:
            raise click.Abort
