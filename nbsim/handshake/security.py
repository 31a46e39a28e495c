"""What a handshake's algorithms protect against."""

from collections.abc import Sequence

from nbsim.crypto.material import Algorithm
from nbsim.handshake.handshake import Security


def assess(
    forward_secrecy: bool | None, exchange: Sequence[Algorithm], authentication: Sequence[Algorithm]
) -> Security:
    """Each list holds the public-key algorithms relied on; it is empty for a pre-shared key."""
    both = [*exchange, *authentication]
    levels = [] if _resists(both) is None else [each.nist_level for each in both]
    return Security(
        forward_secrecy, _resists(exchange), _resists(authentication), min(levels, default=None)
    )


def _resists(algorithms: Sequence[Algorithm]) -> bool | None:
    known = [each for each in algorithms if each.family != "unknown"]
    if not all(each.quantum_safe for each in known):
        return False
    return True if len(known) == len(algorithms) else None
