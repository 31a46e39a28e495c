"""What LoRaWAN and Sigfox share: SCHC, random access to the air, and limits on its use."""
