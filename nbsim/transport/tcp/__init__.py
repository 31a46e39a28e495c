"""TCP, with byte counts in place of bytes.

`endpoint` has the states and the receiver (RFC 9293), `sender` congestion control and loss recovery
(RFC 5681), `rto` the retransmission timeout (RFC 6298), and `delayed_ack` when to answer. `stack`
says how implementations differ, and `steps` carries an exchange over two endpoints.
"""
