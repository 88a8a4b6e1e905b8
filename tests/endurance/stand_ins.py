"""The loopback platforms for long runs: they keep no pictures and no history."""

from tests.rigs.discord_rig import DiscordRig
from tests.rigs.telegram_rig import TelegramRig


class Forgetful:
    pictures = 0

    def record(self, message):
        if message.attachment and message.attachment != b"picture":
            self.pictures += 1
            message.attachment = b"picture"
        super().record(message)
        self.history.clear()


class Discord(Forgetful, DiscordRig):
    platform = "discord"

    def new_club(self):
        return self.new_room()

    def chats_of(self, room):
        """It and its threads."""
        return [room, *(key for key, channel in self.channels.items() if channel.parent == room)]


class Telegram(Forgetful, TelegramRig):
    platform = "telegram"

    def new_club(self):
        return self.new_room(forum=True)

    def chats_of(self, room):
        return [room]

    def user(self, name):
        """Everyone has pressed Start."""
        user = super().user(name)
        self.started.add(str(user["id"]))
        return user

    def updates_under_way(self):
        """A webhook's update that ran out of patience is never sent again."""
        return [] if self.webhook else self.updates

    async def deliver(self, update):
        """Nobody presses again while his last press waits: on a slow machine that would bury the bot."""
        if self.webhook_targets:
            await self.until(lambda: self.webhook, 300)
            return await super().deliver(update)
        update = self.queue(update)
        return await self.until(lambda: not any(each is update for each in self.updates), 300)
