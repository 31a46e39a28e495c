"""Twenty clients finish, and the how-to's examples work as written. Lag is not judged here."""

import os
import shutil

import pytest

from tests.emulation.conftest import namespaces, unavailable  # noqa: F401 (a fixture)


@pytest.mark.usefixtures("namespaces", "liboqs")
def test_a_crowd_and_the_examples_finish(experiment):
    if not (shutil.which("mosquitto_pub") and os.environ.get("NBSIM_OPENSSL")):
        unavailable("needs mosquitto, and OpenSSL 3.5 or newer in NBSIM_OPENSSL")
    status, printed = experiment("benchmark_emulation")
    assert (status, printed.count("holds")) == (0, 3), printed
