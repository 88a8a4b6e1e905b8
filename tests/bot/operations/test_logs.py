import subprocess
import sys
from pathlib import Path

from bot.operations.logs import redact

CARELESS = """
import logging, threading
from bot.operations.logs import start_logging
from bot.settings import Settings

token, url = "12:SE" + "CRET", "postgresql://north:hun" + "ter2@db/games"
start_logging(Settings(telegram_token=token, database_url=url, log_level="DEBUG"))
logging.getLogger("httpx").info("POST /bot%s/getMe", token)
logging.getLogger("discord.http").debug("your hand: Ambush")
logging.getLogger("bot").debug("opening %s", url)
thread = threading.Thread(target=lambda: int(token))
thread.start()
thread.join()
raise RuntimeError(f"{token} was rejected")
"""


def test_no_record_or_traceback_holds_a_secret():  # TG-21
    root = Path(__file__).parents[3]
    log = subprocess.run([sys.executable, "-c", CARELESS], capture_output=True, text=True, cwd=root).stderr

    assert "opening postgresql://north:[hidden]@db/games" in log
    assert "RuntimeError: [hidden] was rejected" in log
    assert "ValueError" in log
    assert not any(secret in log for secret in ("SECRET", "hunter2", "Ambush", "getMe"))


def test_secrets_are_known_by_their_shape_too():
    assert redact("postgresql://a:p@s/s@db/x") == "postgresql://a:[hidden]@db/x"
    assert redact("http://127.0.0.1:80/users/@me") == "http://127.0.0.1:80/users/@me"
    assert redact("/api/webhooks/17/aW50ZXI/messages") == "/api/webhooks/17/[hidden]/messages"
    assert redact(f"/bot1234567:{'a' * 35}/getMe") == "/bot[hidden]/getMe"
