import itertools

import pytest

from nbsim.handshake.capture import read_capture


@pytest.fixture
def read(tmp_path):
    """Reads the bytes of a capture."""
    numbers = itertools.count()

    def read(content, connection=None):
        path = tmp_path / f"{next(numbers)}.pcap"
        path.write_bytes(content)
        return read_capture(path, connection)

    return read
