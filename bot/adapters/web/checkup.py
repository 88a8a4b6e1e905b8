"""The doctor's look at the board page, from outside as a player's browser would come."""

import socket
from contextlib import closing

import aiohttp

from bot.adapters.web.server import listen
from bot.findings import Finding, note, ok, problem
from bot.settings import Settings

_SECONDS = 10


async def examine(settings: Settings) -> list[Finding]:
    try:
        with closing(listen(*settings.web_address)):
            running = False
    except socket.gaierror as error:
        return [problem(f"WEB_LISTEN cannot be used: {error.strerror}.", "Give an address of this machine.")]
    except OSError:
        running = True
    if not running:
        remedy = "Start the bot, and run the doctor again to try the proxy."
        return [note(f"Nothing listens on {settings.web_listen} yet.", remedy)]
    return [await _from_outside(settings)]


async def _from_outside(settings: Settings) -> Finding:
    url, origin = settings.board_url, "/".join(settings.board_url.split("/")[:3])
    proxy = f"Have your HTTPS proxy pass {url} on to http://{settings.web_listen}/"
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_SECONDS)) as session,
            session.post(f"{url}press", json={}, headers={"Origin": origin}, allow_redirects=False) as answer,
        ):
            status, text = answer.status, await answer.text(errors="replace")
    except aiohttp.ClientSSLError:
        return problem(f"The certificate of {url} is not trusted.", "Give the proxy one for that name.")
    except (aiohttp.ClientError, TimeoutError):
        return problem(f"{url} does not answer.", f"{proxy}, and check that name's DNS record.")
    if status == 421:
        return problem(f"{url} reaches the bot under another name.", "Have the proxy keep the Host header.")
    if status == 401 and "bad-link" in text:
        return ok(f"{url} reaches the board page, which refuses a visitor without a link.")
    return problem(f"{url} answers with status {status}, and is not the board page.", f"{proxy}.")
