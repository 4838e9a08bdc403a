import pytest

from postil.core.encryption import KEY_FILE, UndecryptableError, decrypt, encrypt
from postil.core.errors import SetupError
from postil.core.settings import current_settings


def test_a_secret_is_read_only_with_the_key_that_stored_it(app, configure):
    stored = encrypt("P9NiFoyLeZu2bZNvvuQPDWsd")
    key_file = current_settings().data / KEY_FILE

    assert "P9Ni" not in stored
    assert decrypt(stored) == "P9NiFoyLeZu2bZNvvuQPDWsd"
    assert key_file.stat().st_mode & 0o777 == 0o600
    configure(POSTIL_SECRET_KEY="another machine's key, long enough")
    with pytest.raises(UndecryptableError):
        decrypt(stored)
    configure(POSTIL_SECRET_KEY=key_file.read_text())
    assert decrypt(stored) == "P9NiFoyLeZu2bZNvvuQPDWsd"


def test_a_short_key_is_refused(configure):
    with pytest.raises(SetupError, match="POSTIL_SECRET_KEY"):
        configure(POSTIL_SECRET_KEY="secret")
