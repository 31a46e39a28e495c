"""TCP, with byte counts in place of bytes.

`endpoint` has the states and the receiver (RFC 9293), `sender` congestion control and loss recovery
(RFC 5681), and `rto` the retransmission timeout (RFC 6298). `stack` says how one implementation
differs from the next, and `steps` carries an exchange over two endpoints.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nbsim.transport.settings import Transport


def segment_header_bytes(transport: "Transport") -> int:
    return transport.segment_header_bytes
