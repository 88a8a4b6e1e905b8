"""What Telegram tells a Mini App about who opened it, signed with the bot's token."""

import hmac
from urllib.parse import parse_qsl

import msgspec

_LONGEST_SECONDS = 24 * 3600


class _User(msgspec.Struct):
    id: int


def launched_by(launch_data: str, bot_token: str, now: float) -> str | None:
    """The user's id, if Telegram signed this within the last day."""
    try:
        fields = dict(parse_qsl(launch_data, keep_blank_values=True, max_num_fields=50))
        offered = fields.pop("hash").encode()
        signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items())).encode()
        key = hmac.digest(b"WebAppData", bot_token.encode(), "sha256")
        if not bot_token or not hmac.compare_digest(
            hmac.digest(key, signed, "sha256").hex().encode(), offered
        ):
            return None
        fresh = now - int(fields["auth_date"]) < _LONGEST_SECONDS
        return str(msgspec.json.decode(fields["user"], type=_User).id) if fresh else None
    except (KeyError, ValueError):
        return None
