"""The ``b2m`` command. Each module in ``commands`` defines one subcommand, named ``command``.

Those modules import the library inside their functions, so that ``--help`` stays instant.
"""

import atexit
import gc
import importlib
import pkgutil
from typing import Any

import click

from b2m_torch.cli import commands
from b2m_torch.cli.display import show_log
from b2m_torch.errors import B2MError


class Commands(click.Group):
    """Finds the subcommands, and shows a fault that the user can mend as one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has gone.
        except (B2MError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="b2m-torch", prog_name="b2m")
def main() -> None:
    """Line a film, series or play up with its book."""
    show_log()
    # Else the collector walks all of torch and transformers as they load, and again at the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
