"""What the tests need to know about the operating system."""

import sys

import pytest

WINDOWS = sys.platform == "win32"


def unix_only(needs):
    """Return a mark that skips a test on Windows, which lacks what it `needs`."""
    return pytest.mark.skipif(WINDOWS, reason=f"needs {needs}")
