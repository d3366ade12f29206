"""Each process of a test cluster starts with this. It stops and notes any reach past loopback."""

import os
import sys
from pathlib import Path


def _keep_to_loopback(event, arguments):
    reaches = event in ("socket.connect", "socket.bind", "socket.sendto")
    if reaches and isinstance(arguments[1], tuple) and arguments[1][0] not in ("127.0.0.1", "::1"):
        Path(os.environ["EVENTS"], f"stray {event} {arguments[1][0]}").touch()
        raise PermissionError(f"{arguments[1]} is not a loopback address")


sys.addaudithook(_keep_to_loopback)
Path(os.environ["EVENTS"], f"guarded {os.getpid()}").touch()
