"""Spreading work over processes."""

import os
import signal

import pytest

from minewise.engine.errors import MinewiseError
from minewise.parallel import parallel_map


@pytest.mark.parametrize("chunk", [1, 7])
def test_results_come_in_order_and_ctrl_c_works_as_before(chunk):
    handler = signal.getsignal(signal.SIGINT)
    assert list(parallel_map(abs, range(0, -300, -1), 2, chunk)) == list(range(300))
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(MinewiseError, match="was killed"):
        list(parallel_map(os._exit, [1], 2))
