"""Twenty clients finish, and the how-to's examples work as written. Lag is not judged here."""

import os
import shutil

from nbsim.emulation.hosts import what_is_missing
from tests.emulation.conftest import unavailable


def test_a_crowd_and_the_examples_finish(experiment, liboqs):
    if missing := what_is_missing():
        unavailable(missing)
    if not (shutil.which("mosquitto_pub") and os.environ.get("NBSIM_OPENSSL")):
        unavailable("needs mosquitto, and OpenSSL 3.5 or newer in NBSIM_OPENSSL")
    status, printed = experiment("benchmark_emulation")
    assert (status, printed.count("holds")) == (0, 3), printed
