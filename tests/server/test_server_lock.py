from contextlib import ExitStack

from postil.core.server_lock import is_serving, marked_as_serving
from postil.core.settings import Settings


def test_a_folder_counts_as_served_until_its_last_server_stops(tmp_path):
    settings = Settings(tmp_path, {})
    with ExitStack() as first:
        first.enter_context(marked_as_serving(settings))
        with marked_as_serving(settings):
            first.close()
            assert is_serving(settings)
    assert not is_serving(settings)
