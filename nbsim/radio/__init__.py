"""The networks. Each carries packets, and knows no transport.

`technology.py` says what a technology must offer, and `technologies.py` lists them. Each has a
folder with its settings, engine, trace events, checks and explanation. `cellular/` has the layers
that the 3GPP radios share.
"""
