"""What the 3GPP radios share, from the top down: RRC, RLC, MAC with HARQ and DRX, and the UE.

UE is the standard's word for the device, and eNB for the base station. Times are in subframes of
1 ms, and an end is the first subframe after a transmission.
"""
