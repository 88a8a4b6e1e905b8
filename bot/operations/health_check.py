"""The container's health check: it prints `/health`, and exits with 0 only if all is well."""

import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from bot.settings import Settings, load_settings

_SECONDS = 10
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def check(settings: Settings) -> tuple[bool, str]:
    if settings.metrics_address is None:
        return True, "METRICS_LISTEN is off, so nothing is checked."
    host, port = settings.metrics_address
    try:
        with closing(HTTPConnection(_LOOPBACK.get(host, host), port, timeout=_SECONDS)) as connection:
            connection.request("GET", "/health")
            response = connection.getresponse()
            return response.status == 200, response.read().decode(errors="replace")
    except (OSError, HTTPException) as error:
        return False, f"The bot does not answer: {error}"


if __name__ == "__main__":
    well, words = check(load_settings())
    print(words)
    sys.exit(not well)
