"""Small servers and clients for the tests: `python programs.py NAME ARGUMENT...`."""

import os
import socket
import sys
import time

PORT = 4433
SERVER = (os.environ["NBSIM_SERVER"], PORT)
FAMILY = socket.AF_INET6 if ":" in SERVER[0] else socket.AF_INET


def congestion_control(connection):
    return (
        connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_CONGESTION, 16).strip(b"\0").decode()
    )


def tcp_server():
    """Answers as many bytes as a line asks for."""
    with socket.create_server(SERVER, family=FAMILY) as listener:
        while True:
            with listener.accept()[0] as connection, connection.makefile("rb") as lines:
                print("server:", congestion_control(connection), flush=True)
                for line in lines:
                    connection.sendall(bytes(int(line)))


def tcp_client(up_bytes, down_bytes):
    with socket.create_connection(SERVER) as connection:
        print("client:", congestion_control(connection))
        connection.sendall(f"{down_bytes:>{int(up_bytes) - 1}}\n".encode())
        assert len(connection.makefile("rb").read(int(down_bytes))) == int(down_bytes)


def udp_server(delay_s=0):
    with socket.socket(FAMILY, socket.SOCK_DGRAM) as server:
        server.bind(SERVER)
        while True:
            content, client = server.recvfrom(65536)
            print("got", len(content), flush=True)
            time.sleep(float(delay_s))
            server.sendto(content, client)


def udp_client(*script):
    """A number sends that many bytes, `echo` waits for them, and `2s` sleeps."""
    with socket.socket(FAMILY, socket.SOCK_DGRAM) as client:
        content = b""
        for word in script:
            if word == "echo":
                assert client.recv(65536) == content
            elif word.endswith("s"):
                time.sleep(float(word[:-1]))
            else:
                client.sendto(content := os.urandom(int(word)), SERVER)


def udp_flood(count):
    with socket.socket(FAMILY, socket.SOCK_DGRAM) as client:
        for number in range(int(count)):
            client.sendto(bytes(1000), SERVER)
            time.sleep(0.02 * (number % 100 == 0))  # or the TUN device itself drops most


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
