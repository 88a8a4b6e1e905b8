import os

import pytest

from bot.adapters.terminal.chat import TerminalChat
from bot.adapters.terminal.picture_folder import PictureFolder
from tests.bot.chat_table import Chat


def test_a_folder_that_cannot_be_written_is_refused_before_any_command(tmp_path):
    tmp_path.chmod(0o500)
    if os.access(tmp_path, os.W_OK):
        pytest.skip("this user can write anywhere")

    with pytest.raises(PermissionError):
        PictureFolder(tmp_path)


def test_a_command_that_was_stored_is_ok_even_if_its_picture_cannot_be_saved(tmp_path):
    chat, folder = Chat(), tmp_path / "maps"
    terminal = TerminalChat(chat.service, "table", PictureFolder(folder))
    folder.rmdir()
    folder.touch()

    answer = terminal.send("north", "/new m44 convoy opponent=south")

    assert answer.ok and answer.game
    unsaved = [shown for shown in answer.shown if shown.message.picture]
    assert unsaved and all(each.picture is None and str(folder) in each.message.text for each in unsaved)
