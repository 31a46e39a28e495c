"""Real packets across the cell. A busy machine only adds time, so times have lower bounds alone."""

import json
import os
import socket
import socketserver
import threading
from pathlib import Path

import dpkt
import pytest

import nbsim
from nbsim.emulation import connection
from tests.emulation.conftest import LINK


def captured(folder="out"):
    with Path(folder, "point-0-run-0.pcap").open("rb") as file:
        return [dpkt.ip.IP(content) for _, content in dpkt.pcap.Reader(file)]


def test_tcp_crosses_the_cell_and_leaves_the_usual_folder(emulate, cli):
    scenario = "devices: {count: 2}\ntransport: {mss_bytes: 300}\nlimits: {deadline_s: 0.3}\n"
    client = "echo '<b>' $NBSIM_DEVICE; @tcp_client 400 1000"
    result = emulate(scenario, "@tcp_server", client, "--out", "out")
    assert result.exit_code == 1 and "0 of 2 handshakes meet the deadline" in result.output

    results, packets = nbsim.read_results("out"), captured()
    assert (results.points[0]["started"], results.points[0]["finished"]) == (2, 2)
    for row in results.rows():
        own = bytes([10, 64, 0, 1 + row["device"]])
        assert row["uplink_wire_bytes"] == sum(len(p) for p in packets if p.src == own) > 400
        assert row["downlink_wire_bytes"] >= sum(len(p) for p in packets if p.dst == own) > 1000
        assert row["exit_status"] == 0 and row["energy_j"] > 0 < row["access_s"]
        assert 0.3 < row["client_s"] < row["connected_s"]
    assert max(len(packet.data.data) for packet in packets) == 300
    log = Path("out/point-0-run-0.log").read_text()
    assert log.startswith("==> server <==\nserver: cubic\n")
    assert "==> client 2 <==\n<b> 2\nclient: cubic\n" in log
    assert "&lt;b&gt;" in Path("out/report.html").read_text()

    def contents():
        return {path.name: path.read_bytes() for path in Path("out").glob("[!.]*")}

    before = contents()
    assert cli("report", "out").stdout == result.stdout
    assert contents() == before
    refused = cli("run", "out/manifest.json")
    assert refused.exit_code == 2 and "no commands from a file" in refused.output
    again = emulate(scenario, "@tcp_server", client, "--out", "out")
    assert again.exit_code == 2 and "holds the results of `nbsim emulate`" in again.output


def test_devices_wake_with_the_seeds_of_a_simulated_run(emulate):
    devices = (
        "[{name: real, count: 2, start_spread_s: 0.3}, {name: crowd, count: 3, background: true}]"
    )
    emulate(f"runs: 2\nseed: 7\ndevices: {devices}\n{LINK}", None, "true", "--json", "--out", "out")
    emulated = list(nbsim.read_results("out").rows())
    simulated = list(nbsim.run("scenario.yaml", jobs=1).rows())
    assert [row["start_s"] for row in emulated] == [row["start_s"] for row in simulated]
    assert [row["exit_status"] for row in emulated] == [0, 0, None, None, None] * 2
    assert all(row["uplink_packets"] for row in emulated if row["group"] == "crowd")


@pytest.mark.parametrize("version, header_bytes", [(4, 20), (6, 40)])
def test_ping_takes_the_links_delay_and_nothing_else_is_sent(point, version, header_bytes):
    scenario = f"link: {{delay_ms: 150}}\ntransport: {{ip_version: {version}}}\n"
    found = point(scenario, None, "ping -c 1 -s 100 -W 60 $NBSIM_SERVER")
    assert found["finished"] == 1 and found["client_s"]["mean"] > 0.3
    for way in ("uplink", "downlink"):
        assert found[f"{way}_wire_bytes"]["mean"] == header_bytes + 108


def test_a_released_device_is_paged_and_can_send_again(point):
    cell = "cell: {inactivity_timer_s: 0.2, paging_cycle_ms: 1280}\n"
    found = point(cell, "@udp_server 1", "@udp_client 50 echo 1s 60", "--out", "out")
    assert found["finished"] == 1 and found["idle_s"]["mean"] > 0.5
    assert Path("out/point-0-run-0.log").read_text().startswith("==> server <==\ngot 50\ngot 60\n")


@pytest.mark.parametrize("scenario", ["", "cell: {synchronisation_ms: 800}"])
def test_a_datagram_is_carried_though_its_client_has_gone(point, scenario):
    point(scenario, "@udp_server", "@udp_client 20", "--out", "out")
    assert "got 20" in Path("out/point-0-run-0.log").read_text()


@pytest.mark.parametrize(
    "scenario, most_carried",
    [
        ("", 1010),
        ("link: {rate_kbps: 20}", 1010),
        ("cell: {uplink_buffer_bytes: 4000}", 20),
        ("cell: {discard_timer_ms: 500}", 20),
    ],
)
def test_a_flood_is_dropped_counted_and_soon_over(point, monkeypatch, scenario, most_carried):
    """In real time, the queue would take minutes to empty."""
    monkeypatch.setattr(connection, "_AFTERMATH_US", 200_000)
    found = point(scenario, None, "@udp_flood 2000")
    sent, dropped = (found[f"uplink_{each}"]["mean"] for each in ("packets", "dropped_packets"))
    assert found["finished"] == 1 and sent > 1010 and 0 < sent - dropped <= most_carried


def test_an_outage_ends_a_client_and_it_is_started_again(point):
    traffic = "traffic: {outage_at_s: 0.5, outage_s: 0.1, reconnect_spread_s: 0}\n"
    found = point(traffic + LINK, None, "test -e ran || { touch ran; sleep 600; }")
    assert (found["started"], found["failures"]) == (2, {"outage": 1})


def test_each_report_runs_the_client(point):
    reports = "application: {protocol: tcp, interval_s: 1}\ntraffic: {duration_s: 1.5}\n"
    found = point(reports + LINK, "@tcp_server", "@tcp_client 10 10 && echo >> ran")
    assert Path("ran").read_text() == "\n\n" and found["monthly_bytes"]["mean"] > 0


def test_a_device_has_no_way_out_and_the_machine_is_unchanged(point):
    interfaces = socket.if_nameindex()
    client = "ip -o route > routes; readlink /proc/self/ns/net /proc/self/ns/user > spaces"
    assert point(LINK, None, client)["finished"] == 1
    assert [line.split()[0] for line in Path("routes").read_text().splitlines()] == ["10.64.0.1"]
    ours = {str(Path("/proc/self/ns", kind).readlink()) for kind in ("net", "user")}
    assert not ours & set(Path("spaces").read_text().split())
    assert Path("routes").stat().st_uid == os.geteuid() and socket.if_nameindex() == interfaces


def test_a_failed_client_is_counted_and_tried_again(emulate):
    scenario = f"devices: {{retries: 1, retry_backoff_s: 0.1}}\n{LINK}"
    scenario += "limits: {deadline_s: 60, deadline_from: first_wake}\n"
    client = "test -e tried || { touch tried; echo no luck >&2; exit 3; }"
    result = emulate(scenario, None, client, "--json")
    (found,) = json.loads(result.stdout)["points"]
    assert (found["started"], found["finished"], found["failures"]) == (2, 1, {"exit_status_3": 1})
    assert "last line: no luck" in result.stderr
    assert found["passes"] and found["delivery_s"]["mean"] > found["client_s"]["mean"]


class Zeros(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(bytes(int(self.rfile.readline())))


class Echo(socketserver.DatagramRequestHandler):
    def handle(self):
        self.wfile.write(self.packet)


@pytest.mark.parametrize(
    "kind, handler, client",
    [
        (socketserver.TCPServer, Zeros, "@tcp_client 10 3000"),
        (socketserver.UDPServer, Echo, "@udp_client 1000 echo 3000 echo"),
    ],
)
def test_a_port_is_forwarded_to_loopback(point, kind, handler, client):
    with kind(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            found = point(
                LINK, None, client, f"--forward=4433:127.0.0.1:{server.server_address[1]}"
            )
        finally:
            server.shutdown()
    assert found["finished"] == 1 and found["downlink_wire_bytes"]["mean"] > 3000


def test_a_forwarded_port_that_is_closed_is_named(emulate):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        result = emulate(
            LINK, None, "@tcp_client 10 10", f"--forward=4433:127.0.0.1:{port}", "--json"
        )
    assert f"--forward cannot reach port {port} of 127.0.0.1" in result.stderr
    assert json.loads(result.stdout)["points"][0]["finished"] == 0


@pytest.mark.parametrize(
    "scenario, flag, message",
    [
        ("", "--forward=8883", "is not PORT:HOST:PORT"),
        ("", "--forward=1:127.0.0.1:70000", "from 1 to 65535"),
        ("", "--server= ", "the command is empty"),
        ("devices: {count: 251}", "--json", "line 3: devices.count: 251 devices"),
        ("transport: {ip_version: 6, mtu_bytes: 600}", "--json", "at least 1280"),
        ("server: {command: touch ran}", "--json", "server.command"),
    ],
)
def test_bad_input_starts_nothing(emulate, scenario, flag, message):
    result = emulate(scenario, None, "touch ran", flag)
    assert result.exit_code == 2 and message in result.output
    assert [path.name for path in Path().iterdir()] == ["scenario.yaml"]
