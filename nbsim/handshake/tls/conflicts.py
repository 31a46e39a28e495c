"""Combinations of keys that no protocol allows."""

from collections.abc import Iterator

from nbsim.core.errors import InputError
from nbsim.handshake.settings import refusal
from nbsim.handshake.tls.agreement import Agreement

_ONLY_IN_TLS13 = {
    "early_data_bytes": "early data",
    "hello_retry_from": "HelloRetryRequest",
    "certificate_compression": "certificate compression",
}


def refuse_conflicts(agreed: Agreement) -> None:
    for conflict in _tls13(agreed) if agreed.is_tls13 else _tls12(agreed):
        raise conflict
    if agreed.client and agreed.has_psk:
        problem = "under a pre-shared key the server may not ask for a certificate."
        cause = "mode" if agreed.settings.mode == "psk" else "cipher_suite"
        raise refusal(problem, agreed.client.key, cause)


def _tls13(agreed: Agreement) -> Iterator[InputError]:
    settings = agreed.settings
    if agreed.protocol == "kemtls" and settings.mode != "full":
        problem = "KEMTLS is a full handshake. To resume or to use a pre-shared key, take tls1.3."
        yield refusal(problem, "mode", "protocol")
    if settings.hello_retry_from and agreed.group is None:
        problem = "without a key exchange the server refuses no share."
        yield refusal(problem, "hello_retry_from", "psk_mode")
    if not settings.early_data_bytes:
        return
    if settings.mode == "full":
        problem = "early data needs a key from before. Set mode to resume or psk."
        yield refusal(problem, "early_data_bytes", "mode")
    problem = "the server would ask for a second hello, and that discards early data."
    if agreed.offer.retry:
        cause = "hello_retry_from" if settings.hello_retry_from else "key_exchange"
        yield refusal(problem, "early_data_bytes", cause)
    if agreed.over_udp and settings.cookie:
        yield refusal(problem, "early_data_bytes", "cookie")


def _tls12(agreed: Agreement) -> Iterator[InputError]:
    settings, suite = agreed.settings, agreed.suite
    given = settings.given()
    for key, feature in _ONLY_IN_TLS13.items():
        if key in given:
            yield refusal(f"{agreed.protocol} has no {feature}; version 1.3 has.", key, "protocol")
    if settings.mode == "psk" and suite.authentication != "PSK":
        problem = f"{suite.name} takes no pre-shared key. Pick a suite with PSK in its name."
        yield refusal(problem, "mode", "cipher_suite")
