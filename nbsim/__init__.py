"""What does a post-quantum TLS handshake cost on an NB-IoT cell?"""
