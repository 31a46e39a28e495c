"""Certificates and keys as PEM text (RFC 7468)."""

import base64
import textwrap

from nbsim.crypto.material import Chain


def chain_pem(chain: Chain) -> str:
    """The certificates that are sent, leaf first."""
    return "".join(pem(certificate.der) for certificate in chain.sent)


def pem(der: bytes, label: str = "CERTIFICATE") -> str:
    lines = textwrap.wrap(base64.b64encode(der).decode(), 64)
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"])
