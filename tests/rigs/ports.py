"""Ports for servers that start later, or stop and start again."""

import contextlib
import random
import socket

# Below those that the system hands out, so that no other test is given one while its server is away.
_PORTS = range(10_000, 32_768)


def free_port():
    while True:
        port = random.SystemRandom().choice(_PORTS)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
