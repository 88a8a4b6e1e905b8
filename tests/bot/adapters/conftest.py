from tests.rigs.fixtures import discord, readable_pictures, telegram  # noqa: F401
