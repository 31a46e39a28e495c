/* One DTLS 1.2 handshake of OpenSSL, cut down as in the stack openssl-lean.
   Usage: dtls client MTU, or dtls server MTU CHAIN.pem KEY.pem. Device N uses port 4433 + N. */
#include <arpa/inet.h>
#include <openssl/ssl.h>
#include <string.h>
#include <unistd.h>

#define DEVICES 10

static int shake(SSL_CTX *context, int own, struct sockaddr_in *peer, int mtu, int is_client) {
    if (connect(own, (void *)peer, sizeof *peer)) return 1;
    SSL *ssl = SSL_new(context);
    BIO *bio = BIO_new_dgram(own, BIO_NOCLOSE);
    BIO_ctrl(bio, BIO_CTRL_DGRAM_SET_CONNECTED, 0, peer);
    SSL_set_bio(ssl, bio, bio);
    DTLS_set_link_mtu(ssl, mtu);
    char byte;
    if (is_client) {
        if (SSL_connect(ssl) != 1) return 1;
        pid_t keeper = fork(); /* keeps the port open, or late copies would each draw an ICMP error */
        return keeper ? setpgid(keeper, keeper) : pause();
    }
    return SSL_accept(ssl) != 1 || SSL_read(ssl, &byte, 1) < 0; /* answers a repeated Finished */
}

static int make_cookie(SSL *ssl, unsigned char *cookie, unsigned *size) {
    memset(cookie, 1, *size = 20);
    return 1;
}

static int check_cookie(SSL *ssl, const unsigned char *cookie, unsigned size) { return size == 20; }

int main(int argc, char **argv) {
    struct sockaddr_in address = {.sin_family = AF_INET};
    socklen_t size = sizeof address;
    inet_pton(AF_INET, getenv("NBSIM_SERVER"), &address.sin_addr);
    SSL_CTX *context = SSL_CTX_new(DTLS_method());
    SSL_CTX_set_options(context, SSL_OP_NO_QUERY_MTU);
    SSL_CTX_set_cipher_list(context, "ECDHE-RSA-AES128-GCM-SHA256");
    SSL_CTX_set1_groups_list(context, "X25519");
    SSL_CTX_set1_sigalgs_list(context, "rsa_pss_rsae_sha256");
    if (!strcmp(argv[1], "client")) {
        address.sin_port = htons(4433 + atoi(getenv("NBSIM_DEVICE")));
        return shake(context, socket(AF_INET, SOCK_DGRAM, 0), &address, atoi(argv[2]), 1);
    }
    SSL_CTX_set_options(context, SSL_OP_COOKIE_EXCHANGE);
    SSL_CTX_set_cookie_generate_cb(context, make_cookie);
    SSL_CTX_set_cookie_verify_cb(context, check_cookie);
    if (SSL_CTX_use_certificate_chain_file(context, argv[3]) != 1) return 1;
    if (SSL_CTX_use_PrivateKey_file(context, argv[4], SSL_FILETYPE_PEM) != 1) return 1;
    for (int device = 1; device <= DEVICES; device++) {
        int own = socket(AF_INET, SOCK_DGRAM, 0);
        address.sin_port = htons(4433 + device);
        if (bind(own, (void *)&address, size)) return 1;
        if (!fork()) {
            recvfrom(own, NULL, 0, MSG_PEEK, (void *)&address, &size);
            return shake(context, own, &address, atoi(argv[2]), 0);
        }
    }
    return pause();
}
