from tests.bot.conftest import database_url, no_drawing_process, postgres_url  # noqa: F401
