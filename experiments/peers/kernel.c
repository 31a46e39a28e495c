/* Alternating flights over the kernel's TCP, the client's first.
   Usage: kernel client|server BYTES... */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char buffer[1 << 20];

static int exchange(int peer, int sends, char **flights) {
    int on = 1;
    setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    for (; *flights; flights++, sends = !sends)
        for (long left = atol(*flights), done; left; left -= done)
            if ((done = sends ? write(peer, buffer, left) : read(peer, buffer, left)) <= 0) return 1;
    return 0;
}

int main(int argc, char **argv) {
    struct sockaddr_in server = {.sin_family = AF_INET, .sin_port = htons(4433)};
    int own = socket(AF_INET, SOCK_STREAM, 0);
    inet_pton(AF_INET, getenv("NBSIM_SERVER"), &server.sin_addr);
    if (!strcmp(argv[1], "client"))
        return connect(own, (void *)&server, sizeof server) || exchange(own, 1, argv + 2);
    if (bind(own, (void *)&server, sizeof server) || listen(own, 100)) return 1;
    for (;;) {
        int client = accept(own, NULL, NULL);
        if (!fork()) return exchange(client, 0, argv + 2) || read(client, buffer, 1); /* its FIN */
        close(client);
    }
}
