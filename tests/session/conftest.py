from contextlib import closing

import pytest

from minewise.session.sitting import Sitting
from minewise.storage.autosaver import Autosaver


@pytest.fixture
def sitting(home):
    with closing(Autosaver(home)) as autosaver:
        yield Sitting(autosaver)
