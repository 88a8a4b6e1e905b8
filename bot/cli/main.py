"""The `fieldpost` program. Each subcommand imports what it needs when it runs, so that all start quickly."""

from typing import Annotated

import typer

from bot.cli import databases, scenario
from bot.cli.bench import bench
from bot.cli.doctor import doctor
from bot.cli.output import settings_or_fail
from bot.cli.play import play
from bot.cli.run import NO_TOKEN, run
from bot.cli.selfplay import selfplay
from bot.cli.verify import verify

# Typer's own tracebacks can show local variables, which hold tokens and hands.
app = typer.Typer(
    pretty_exceptions_enable=False,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(run)
app.command()(play)
app.command()(selfplay)
app.command()(verify)
app.command()(doctor)
app.command()(databases.backup)
app.command()(databases.restore)
app.command()(databases.copy_db)
app.command()(bench)
app.add_typer(scenario.app, name="scenario")


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """A play-by-chat referee for Memoir '44 and Fields of Fire.

    With no command, it runs the bots if a token is set, and else opens the terminal table.
    """
    if version:
        from importlib.metadata import version as installed

        print(f"fieldpost {installed('fieldpost')}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if settings_or_fail().has_token:
        run()
    else:
        print(f"{NO_TOKEN}\nUntil then, this is the terminal table.\n")
        play()
