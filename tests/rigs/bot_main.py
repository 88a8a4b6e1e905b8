"""`fieldpost run`, in a process that can reach nothing but loopback."""

import os
import sys

import typer

from bot.cli.run import run
from tests.rigs import speed


def loopback_only(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in (None, "127.0.0.1", b"127.0.0.1", "localhost"):
        raise OSError(f"tests may only use loopback, not {arguments[0]}")


if __name__ == "__main__":
    sys.addaudithook(loopback_only)
    speed.hurry(float(os.environ.get(speed.VARIABLE, 1)))
    typer.run(run)
