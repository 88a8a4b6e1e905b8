"""Examining the Telegram set-up. It fetches no update, so a running bot is not disturbed (TG-18)."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.adapters.telegram.client import BAD_TOKEN, bot_of
from bot.adapters.telegram.updates import INVITED
from bot.findings import Finding, note, ok, problem
from bot.settings import Settings


async def examine(settings: Settings) -> list[Finding]:
    findings: list[Finding] = []
    try:
        async with bot_of(settings) as bot:
            findings += _account(bot.bot)
            findings += _webhook(await bot.get_webhook_info(), settings)
    except InvalidToken:
        if findings:  # The library reads any 404 as a bad token.
            return [*findings, note("The server does not tell of webhooks.", "Check TELEGRAM_API_URL.")]
        findings.append(problem("The token is refused.", BAD_TOKEN))
    except (TelegramError, KeyError, TypeError) as error:
        findings.append(
            problem(
                f"Telegram did not answer as it should ({type(error).__name__}).",
                "Check the network, and TELEGRAM_API_URL if it is set. Then try again.",
            )
        )
    return findings


def _account(me: User) -> Iterator[Finding]:
    yield ok(f"The token belongs to @{me.username}.")
    yield ok(f"Invitation: https://t.me/{me.username}?startgroup={INVITED}")
    if me.can_join_groups is False:
        yield problem(
            "The bot cannot be added to groups.", "Send /setjoingroups to @BotFather, and enable it."
        )
    if not me.can_read_all_group_messages:
        yield note(
            f"Privacy mode is on: a group's commands may need the bot's name, as in /new@{me.username}.",
            "For a bare /new, make the bot an admin of the group.",
        )


def _webhook(webhook: WebhookInfo, settings: Settings) -> Iterator[Finding]:
    wanted = settings.telegram_webhook_url
    if webhook.url and webhook.url != wanted:
        # Another program may keep a secret in its webhook's path.
        yield problem(
            f"Telegram sends this bot's updates to a webhook on {urlsplit(webhook.url).hostname}, "
            "which is not TELEGRAM_WEBHOOK_URL.",
            "If another program uses this token, stop it or make a second bot. "
            "Starting Fieldpost takes the updates over.",
        )
    elif not wanted:
        yield ok("No webhook is set, so one process can poll.")
    elif not wanted.startswith("https:") and not settings.telegram_api_url:
        yield problem("Telegram calls only HTTPS addresses.", "Begin TELEGRAM_WEBHOOK_URL with https://.")
    elif webhook.last_error_message and webhook.pending_update_count:
        yield problem(
            f"Telegram cannot deliver to the webhook: {webhook.last_error_message}",
            "Start the bot, and let your HTTPS proxy pass that address on to TELEGRAM_WEBHOOK_LISTEN.",
        )
    else:
        yield ok("The webhook is set." if webhook.url else "The webhook will be set at the next start.")
