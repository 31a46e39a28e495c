/* The client of kernel.c over lwIP, which takes the device's address from the kernel.
   Usage, as root: lwip MSS BYTES... */
#include <arpa/inet.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <net/if.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "lwip/init.h"
#include "lwip/ip.h"
#include "lwip/priv/tcp_priv.h"
#include "lwip/sys.h"

static char buffer[1 << 16], **flights;
static long to_send, to_receive;
static int wire;
static struct sockaddr_ll tun = {.sll_family = AF_PACKET};

static err_t output(struct netif *netif, struct pbuf *packet, const ip4_addr_t *to) {
    char bytes[2048];
    int size = pbuf_copy_partial(packet, bytes, sizeof bytes, 0);
    return sendto(wire, bytes, size, 0, (void *)&tun, sizeof tun) == size ? ERR_OK : ERR_IF;
}

static err_t set_up(struct netif *netif) {
    netif->output = output;
    return ERR_OK;
}

static err_t write_more(void *unused, struct tcp_pcb *pcb, u16_t acknowledged) {
    long size = LWIP_MIN(to_send, tcp_sndbuf(pcb));
    if (size && tcp_write(pcb, buffer, size, TCP_WRITE_FLAG_COPY) == ERR_OK) to_send -= size;
    return ERR_OK;
}

static err_t next_round(struct tcp_pcb *pcb) {
    if (!*flights) {
        pid_t closer = fork(); /* as with the kernel, the close outlasts the program */
        if (closer) exit(setpgid(closer, closer));
        return tcp_shutdown(pcb, 0, 1);
    }
    to_send = atol(*flights++);
    to_receive = atol(*flights++);
    return write_more(NULL, pcb, 0);
}

static err_t connected(void *unused, struct tcp_pcb *pcb, err_t error) {
    tcp_send_empty_ack(pcb); /* as under sockets, where the first write comes too late to carry it */
    return next_round(pcb);
}

static err_t receive(void *unused, struct tcp_pcb *pcb, struct pbuf *data, err_t error) {
    if (!data) { /* the server's FIN */
        tcp_send_empty_ack(pcb);
        exit(to_receive != 0);
    }
    to_receive -= data->tot_len;
    tcp_recved(pcb, data->tot_len);
    pbuf_free(data);
    return to_receive ? ERR_OK : next_round(pcb);
}

static void give_up(void *unused, err_t error) { exit(to_receive || *flights); }

int main(int argc, char **argv) {
    static struct netif netif;
    struct ifreq device = {.ifr_name = "tun0"};
    struct in_addr *address = &((struct sockaddr_in *)&device.ifr_addr)->sin_addr;
    ip4_addr_t own, none = {0};
    ip_addr_t server;
    int control = socket(AF_INET, SOCK_DGRAM, 0);
    if (ioctl(control, SIOCGIFADDR, &device)) return 2;
    own.addr = address->s_addr;
    address->s_addr = 0; /* or the kernel would reset lwIP's connection */
    tun.sll_protocol = htons(ETH_P_IP);
    tun.sll_ifindex = if_nametoindex("tun0");
    wire = socket(AF_PACKET, SOCK_DGRAM, 0);
    if (ioctl(control, SIOCSIFADDR, &device) || bind(wire, (void *)&tun, sizeof tun)) return 2;

    lwip_init();
    netif_set_default(netif_add(&netif, &own, &none, &none, NULL, set_up, ip4_input));
    netif.mtu = atoi(argv[1]) + 40;
    netif_set_link_up(&netif);
    netif_set_up(&netif);
    tcp_tmr(), tcp_tmr(); /* lwIP times no segment that it sends in tick 0 */
    flights = argv + 2;
    struct tcp_pcb *pcb = tcp_new();
    tcp_recv(pcb, receive);
    tcp_sent(pcb, write_more);
    tcp_err(pcb, give_up);
    ipaddr_aton(getenv("NBSIM_SERVER"), &server);
    tcp_connect(pcb, &server, 4433, connected);
    for (u32_t tick_ms = sys_now() + TCP_TMR_INTERVAL;;) {
        s32_t wait_ms = tick_ms - sys_now();
        if (wait_ms <= 0) {
            tcp_tmr();
            tick_ms += TCP_TMR_INTERVAL;
        } else if (poll(&(struct pollfd){wire, POLLIN}, 1, wait_ms) > 0) {
            int size = recv(wire, buffer, sizeof buffer, 0);
            struct pbuf *packet = pbuf_alloc(PBUF_RAW, size, PBUF_RAM);
            pbuf_take(packet, buffer, size);
            ip4_input(packet, &netif);
        }
    }
}
