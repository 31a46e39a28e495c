"""LTE-M (Cat-M1 of Release 13, half duplex): narrowbands of six resource blocks (PRBs) in LTE."""
