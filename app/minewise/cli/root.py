"""The top-level `minewise` command, which plays a game or runs a subcommand."""

from __future__ import annotations

import gc
from importlib import import_module
from typing import Any

import click

from minewise import __version__
from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.output import ascii_option
from minewise.cli.play import play

_COMMANDS = (
    "generate",
    "analyze",
    "edit",
    "autoplay",
    "review",
    "watch",
    "drill",
    "progress",
    "stats",
    "export",
    "import",
    "convert",
    "serve",
)


class _LazyGroup(click.Group):
    """A command group that imports a subcommand's module only when needed, to keep the launch short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"minewise.cli.{'import_' if cmd_name == 'import' else cmd_name}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            raise click.Abort from None


@click.group(
    "minewise",
    cls=_LazyGroup,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@board_options
@click.option("--plain", is_flag=True, help="Play line by line (the default without a terminal).")
@click.option("--no-clear", is_flag=True, help="In plain mode, do not clear the screen between moves.")
@click.option(
    "--no-board", is_flag=True, help="Play in plain mode without printing the board, for a screen reader."
)
@ascii_option
@click.version_option(__version__, message="minewise %(version)s")
def command(options: BoardOptions, plain: bool, no_clear: bool, no_board: bool, ascii_only: bool) -> None:
    """Minesweeper that proves why a move is safe and why a game was lost.

    Without a command, it resumes your last game or starts a new one. With a level, a size or --daily, it
    resumes a game of that kind if you have one in progress.

    \b
    Examples:
      minewise --level expert
      minewise --width 20 --height 12 --mines 50 --no-guess
      minewise --daily
      minewise --plain
    """
    if name := click.get_current_context().invoked_subcommand:
        gc.enable()
        if options.given or plain or no_clear or no_board or ascii_only:
            raise click.UsageError(f"options for {name} go after it, as in: minewise {name} --help")
        return
    play(
        options, plain=plain or no_board, clear=not no_clear, draws_board=not no_board, ascii_only=ascii_only
    )
