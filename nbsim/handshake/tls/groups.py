"""Which groups the client lists, and for which it sends a share."""

from collections.abc import Iterable
from dataclasses import dataclass

from nbsim.crypto.algorithms import find_key_exchange, known_algorithms
from nbsim.crypto.material import Algorithm
from nbsim.handshake.settings import HandshakeSettings, refusal
from nbsim.handshake.tls.stack import Stack


@dataclass(frozen=True, slots=True)
class Offer:
    group_count: int = 0
    has_curve: bool = False
    shares: tuple[Algorithm, ...] = ()
    """In the first hello."""
    retry: tuple[Algorithm, ...] = ()
    """The share that the server asks for instead, if it does."""
    server_groups: int = 0
    """How many groups the server lists in return."""


def tls13_offer(settings: HandshakeSettings, stack: Stack, group: Algorithm) -> Offer:
    """A stock client stays as it is if it can reach `group`. Otherwise it is set to that group."""
    exchanges = settings.mode == "full" or settings.psk_mode == "psk_dhe_ke"
    if not exchanges and not stack.hello.unused_extensions:
        return Offer()
    stock, stock_shares = _found(stack.hello.groups), _found(stack.hello.key_shares)
    refused = _refused_share(settings, group)
    retry = (group,) if exchanges and (refused or group not in stock_shares) else ()
    fits_stock = refused is None or (refused in stock_shares and group not in stock_shares)
    listed = settings.server_groups
    if group in stock and fits_stock and not settings.single_group:
        return Offer(_stock_count(stack), _has_curve(stock), stock_shares, retry, listed or 0)
    if refused:
        return Offer(2, _has_curve([refused, group]), (refused,), retry, listed or 0)
    if listed is None and exchanges and group not in stock[:1]:
        # A server that would have liked another group better says which it has.
        listed = _stock_count(stack) if group in stock else stack.server.groups_beyond_stock
    return Offer(1, is_elliptic(group), (group,), (), listed or 0)


def tls12_offer(
    settings: HandshakeSettings, stack: Stack, group: Algorithm | None, keys: Iterable[Algorithm]
) -> Offer:
    """A lean client lists the curves of the certificates' `keys` too (RFC 8422, 5.1)."""
    offers_tls13 = stack.hello.versions > 1
    if stack.hello.groups and not (group and settings.single_group):
        shares = _found(stack.hello.key_shares) if offers_tls13 else ()
        return Offer(_stock_count(stack), _has_curve(_found(stack.hello.groups)), shares)
    if group is None or not (is_elliptic(group) or stack.hello.tls12_ffdhe):
        return Offer()
    groups = {group, *filter(None, map(curve_of, keys))}
    return Offer(len(groups), is_elliptic(group), (group,) if offers_tls13 else ())


def is_elliptic(algorithm: Algorithm) -> bool:
    return algorithm.family in ("ECDH", "XDH")


def curve_of(key: Algorithm) -> Algorithm | None:
    """The group in which a certificate's elliptic-curve key lies."""
    curves = (each for each in known_algorithms() if is_elliptic(each))
    return next((curve for curve in curves if curve.oid == key.oid), None)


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
