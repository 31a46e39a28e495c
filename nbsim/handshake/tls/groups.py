"""Which groups the client lists, for which it sends a share, and which the server picks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from nbsim.crypto.algorithms import find_key_exchange, known_algorithms
from nbsim.crypto.material import Algorithm
from nbsim.handshake.settings import HandshakeSettings, refusal
from nbsim.handshake.tls.stack import Stack


@dataclass(frozen=True, slots=True)
class Offer:
    """The groups in a handshake's hellos."""

    group_count: int = 0
    has_curve: bool = False
    shares: tuple[Algorithm, ...] = ()
    """In the first hello."""
    retry: tuple[Algorithm, ...] = ()
    """The share that the server asks for instead, if it does."""
    server_groups: int = 0
    """How many groups the server lists in return."""


def usual_group(client: Stack, server: Stack) -> Algorithm:
    """What version 1.3 comes to if neither end is told: a share that both have, or a retry."""
    ready = _found([client.defaults.key_exchange, *client.hello.key_shares])
    if client is server:
        return ready[0]
    shared = (group for group in ready if group in _server_groups(server))
    return next(iter([*shared, *_common(client, server)]), ready[0])


def usual_curve(client: Stack, server: Stack) -> Algorithm:
    """The same for an elliptic-curve suite of version 1.2."""
    own = _found([client.defaults.curve])[0]
    if client is server or client.is_lean:
        return own
    return next(filter(is_elliptic, _common(client, server)), own)


def tls13_offer(
    settings: HandshakeSettings, client: Stack, server: Stack, group: Algorithm
) -> Offer:
    """A stock client stays as it is if it can reach `group`. Otherwise it is set to that group."""
    exchanges = settings.mode == "full" or settings.psk_mode == "psk_dhe_ke"
    if not exchanges and client.hello.extensions.supported_groups == "needed":
        return Offer()
    listed, shares = _found(client.hello.groups), _found(client.hello.key_shares)
    refused, count = _refused_share(settings, group), _stock_count(client)
    has_group = exchanges or settings.mode == "resume"
    is_single = settings.single_group or (client.defaults.single_group and has_group)
    fits_stock = refused is None or (refused in shares and group not in shares)
    is_stock = group in listed and fits_stock and not is_single
    if not is_stock:
        listed = (refused, group) if refused else (group,)
        shares, count = listed[:1], len(listed)
    retry = (group,) if exchanges and group not in shares else ()
    offer = Offer(count, _has_curve(listed), shares, retry)
    if settings.server_groups is not None:
        return replace(offer, server_groups=settings.server_groups)
    # A server that passes over its usual choice has been set to this group, and has no other.
    is_set = refused is not None
    if is_stock:
        is_set = client is server or group != usual_group(client, server)
    if is_set or not exchanges:
        return offer
    return replace(offer, server_groups=_hinted_count(server, group, listed))


def tls12_offer(
    settings: HandshakeSettings, client: Stack, group: Algorithm | None, keys: Iterable[Algorithm]
) -> Offer:
    """A lean client lists the curves of the certificates' `keys` too (RFC 8422, 5.1)."""
    hello, offers_tls13 = client.hello, client.hello.versions > 1
    is_single = settings.single_group or client.is_lean
    if group is None and client.is_lean and hello.extensions.supported_groups == "needed":
        return Offer()
    if hello.groups and not (group and is_single):
        shares = _found(hello.key_shares) if offers_tls13 else ()
        return Offer(_stock_count(client), _has_curve(_found(hello.groups)), shares)
    if group is None or not (is_elliptic(group) or hello.tls12_ffdhe):
        return Offer()
    groups = {group, *filter(None, map(curve_of, keys))}
    return Offer(len(groups), is_elliptic(group), (group,) if offers_tls13 else ())


def is_elliptic(algorithm: Algorithm) -> bool:
    return algorithm.family in ("ECDH", "XDH")


def curve_of(key: Algorithm) -> Algorithm | None:
    """The group in which a certificate's elliptic-curve key lies."""
    curves = (each for each in known_algorithms() if is_elliptic(each))
    return next((curve for curve in curves if curve.oid == key.oid), None)


def _server_groups(stack: Stack) -> tuple[Algorithm, ...]:
    return _found(stack.hello.groups if stack.server.groups is None else stack.server.groups)


def _common(client: Stack, server: Stack) -> list[Algorithm]:
    """The groups that both have, in the order in which the server tries them."""
    taken = _server_groups(server)
    offered = _found(client.hello.groups) or taken
    order = taken if server.server.group_order == "server" else offered
    return [group for group in order if group in taken and group in offered]


def _hinted_count(server: Stack, group: Algorithm, offered: Iterable[Algorithm]) -> int:
    """A server that would have liked another group better says which it has (RFC 8446, 4.2.7)."""
    own, when = _server_groups(server), server.server.extensions.supported_groups
    known = offered if when == "first_not_offered" else [group]
    if when == "never" or any(each in own[:1] for each in known):
        return 0
    return _stock_count(server) if group in own else server.server.groups_beyond_stock


def _refused_share(settings: HandshakeSettings, group: Algorithm) -> Algorithm | None:
    if settings.hello_retry_from is None:
        return None
    refused = find_key_exchange(settings.hello_retry_from, "handshake.hello_retry_from")
    if refused == group:
        problem = f"both are {group.name}, and a server does not ask again for a share that it has."
        raise refusal(problem, "hello_retry_from", "key_exchange")
    return refused


def _found(names: Iterable[str]) -> tuple[Algorithm, ...]:
    return tuple(find_key_exchange(name, "handshake.stack") for name in names)


def _stock_count(stack: Stack) -> int:
    return len(stack.hello.groups) + stack.hello.other_groups


def _has_curve(groups: Iterable[Algorithm]) -> bool:
    return any(map(is_elliptic, groups))
