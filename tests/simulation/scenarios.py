"""Random scenarios, as the keys that a user would write."""

from hypothesis import strategies as st


def one_of(*values):
    return st.sampled_from(values)


def some_of(**keys):
    return st.fixed_dictionaries({}, optional=keys)


def all_of(**keys):
    return st.fixed_dictionaries(keys)


def joined(*strategies):
    return st.tuples(*strategies).map(lambda parts: {k: v for p in parts for k, v in p.items()})


def subset_of(*values):
    return st.lists(one_of(*values), min_size=1, unique=True)


def search_spaces(*shapes):
    return one_of(*({"subframes": length, "period_ms": period} for length, period in shapes))


levels = some_of(
    CE0=some_of(
        search_space=search_spaces((1, 1), (1, 4), (2, 4), (4, 4), (4, 6), (16, 24), (32, 256)),
        ack_repetitions=one_of(1, 4),
        access=some_of(period_ms=one_of(40, 160, 1280), preambles=one_of(1, 2, 12)),
    ),
    CE1=some_of(search_space=search_spaces((16, 32), (64, 96), (128, 192))),
    CE2=some_of(access=some_of(repetitions=one_of(32, 64, 128)), ack_repetitions=one_of(8, 128)),
)

of_any_cell = some_of(
    uplink_interference_db=one_of(0, 6),
    max_connected=one_of(1, 2, 5, "unlimited"),
    rejection_wait_s=one_of(1, 7),
    t300_s=one_of(2.5, 60),
    data_plane=one_of("user", "control"),
    access_backoff_doubles=st.booleans(),
    access_attempts_per_level=one_of(1, 3),
    carriers=st.integers(1, 3),
    backhaul_ms=one_of(0, 0.5, 300, 3000),
    inactivity_timer_s=one_of(0.1, 0.3, 1, 5),
    paging_cycle_ms=one_of(10, 1280, 10_240),
    access_attempts=one_of(1, 3, 20),
    access_backoff_ms=one_of(0, 1024),
    block_error_target=one_of(0.001, 0.5),
    grant_margin_bytes=one_of(0, 20),
    status_reports=one_of("last_block", "every_block"),
    scheduler=one_of("round_robin", "most_served_first"),
    synchronisation_ms=one_of(0, 400),
    release_delay_ms=one_of(0, 500),
    connected_drx=joined(
        all_of(cycle_ms=one_of(256, 2048)),
        some_of(on_ms=one_of(1, 256), inactivity_ms=one_of(0, 20, 1000)),
    ),
    border_spacing_m=one_of(100, 1732),
    link_failure_ms=one_of(0, 3400),
)

of_nb_iot = some_of(
    model=one_of("standard", "lena-nb", "telenor-oslo", "telia-oslo"),
    power_dbm=one_of(29, 46),
    monitors_every_search_space=st.booleans(),
    downlink_gap=all_of(
        threshold_subframes=one_of(32, 128), period_ms=one_of(64, 512), eighths=one_of(1, 4)
    ),
    deployment=one_of("standalone", "guard-band", "in-band"),
    scheduling_request=one_of("random_access", "none"),
    max_downlink_mcs=one_of(0, 7, 13),
    uplink_tones=subset_of(12, 6, 3, 1),
    single_tone_khz=one_of(15, 3.75),
    uplink_delays_ms=subset_of(9, 17, 33, 65),
    min_control_subframes=one_of(1, 2, 8),
    books_ahead=st.booleans(),
    levels=levels,
)

cells = joined(of_any_cell, of_nb_iot)

satellite_cells = joined(
    cells,
    all_of(model=one_of("ntn-geo", "ntn-leo"), power_dbm=one_of(36, 46), levels=st.just({})),
    some_of(position_fix_s=one_of(0, 1), distance_km=one_of(600, 9000)),
)

lte_m_level = some_of(
    search_space=search_spaces((1, 1), (1, 4), (2, 3), (8, 8), (16, 24), (32, 256)),
    max_repetitions=one_of(8, 16, 32, 256, 1024),
    ack_repetitions=one_of(1, 2, 4),
    handover_ms=one_of(None, 0, 100),
    access=some_of(period_ms=one_of(20, 160), preambles=one_of(1, 2, 12)),
)

lte_m_cells = joined(
    of_any_cell,
    all_of(model=st.just("lte-m")),
    some_of(
        levels=some_of(CE0=lte_m_level, CE1=lte_m_level),
        scheduling_request=one_of("pucch", "none"),
        request_period_ms=one_of(1, 80),
        connected_drx=st.none(),
    ),
)

links = some_of(
    rate_kbps=one_of(1, 20, 1000),
    delay_ms=one_of(0, 10, 2000),
    mtu_bytes=one_of(300, 1500),
    loss=one_of(0.02, 0.1, 0.3, 0.6, 1),
)

coverages = st.one_of(
    all_of(coverage=one_of("CE0", "CE1", "CE2")),
    all_of(coupling_loss_db=st.integers(100, 168)),
    all_of(placement=st.just({"radius_m": 3000, "indoor_share": 0.5})),
    all_of(coupling_loss_db=one_of(120, 150, 158, 175, 250), coverage=one_of("CE0", "CE1", "CE2")),
)

categories = one_of({}, {"category": "NB2"}, {"category": "NB2", "harq_processes": 2})

stacks = one_of("linux", "lwip", "zephyr", "ns-3")

transports = some_of(
    device_stack=stacks,
    server_stack=stacks,
    mss_bytes=one_of(100, 536, 1400),
    mtu_bytes=one_of(300, 1280),
    ip_version=one_of(4, 6),
)


def applications(*protocols, policies=("handshake", "stay_connected")):
    sizes = one_of(0, 1, 40, 1500)
    keys = joined(
        all_of(protocol=one_of(*protocols), request_bytes=sizes, response_bytes=sizes),
        some_of(interval_s=one_of(5, 40), policy=one_of(*policies), nat_timeout_s=st.just(15)),
    )
    return keys.filter(lambda each: each["request_bytes"] or each["protocol"] != "udp")


def secured(*protocols):
    variants = one_of({}, {"mode": "resume"}, {"mode": "psk"}, {"client_signature": "ECDSA-P256"})
    return joined(all_of(protocol=one_of(*protocols)), variants)


def talk(handshakes, applications):
    return joined(all_of(handshake=handshakes), some_of(application=applications))


typed_flights = all_of(flights_bytes=st.lists(st.integers(1, 2500), min_size=1, max_size=5))
large_over_udp = one_of({"protocol": "ikev2"}, {"protocol": "dtls1.3", "signature": "Falcon-512"})

unusual = one_of(
    {"mode": "psk", "early_data_bytes": 100},
    {"key_exchange": "ML-KEM-768", "hello_retry_from": "X25519"},
    {"protocol": "kemtls", "key_exchange": "ML-KEM-512", "signature": "ECDSA-P256"},
    {"protocol": "ssh"},
)

talks = st.one_of(
    all_of(handshake=unusual),
    talk(typed_flights, applications("tcp")),
    talk(secured("tls1.3", "tls1.2"), applications("tcp", "mqtt")),
    talk(st.just({"tickets": 1}), applications("tcp", "mqtt", policies=["resume"])),
    talk(secured("dtls1.3", "dtls1.2"), applications("udp", "coap")),
    talk(large_over_udp, applications("udp")),
    all_of(handshake=st.just({"protocol": "none"}), application=applications("tcp", "udp", "coap")),
)

habits = some_of(
    start_spread_s=one_of(1, 30),
    arrivals=one_of("uniform", "poisson"),
    release=one_of("rai", "inactivity_timer"),
    timeout_s=one_of(0.2, 3, 20),
    retries=one_of(1, 2),
    speed_kmh=one_of(50, 400),
    retry_backoff_s=one_of(0, 10),
)

traffics = some_of(
    duration_s=one_of(10, 45),
    outage_at_s=one_of(0, 0.3, 2, 12),
    outage_s=one_of(0, 5),
    reconnect_spread_s=one_of(0, 5),
)


def groups(most_devices):
    group = joined(
        all_of(count=st.integers(1, most_devices), transport=transports),
        habits,
        coverages,
        categories,
        talks,
    )
    return st.lists(group, min_size=1, max_size=3).map(
        lambda each: [{"name": f"group{number}", **keys} for number, keys in enumerate(each)]
    )


def scenarios(most_devices, **network):
    seeds = st.integers(0, 1000)
    return all_of(seed=seeds, devices=groups(most_devices), traffic=traffics, **network)


def on_a_cell(most_devices, cells=cells):
    return scenarios(most_devices, cell=cells)


def in_a_crowd(cells=cells):
    """20 to 80 devices that wake together, more than the cell admits, and load both directions."""
    flights = st.lists(st.integers(100, 1200), min_size=2, max_size=3)
    group = joined(
        all_of(count=st.integers(10, 40), handshake=all_of(flights_bytes=flights)),
        all_of(coupling_loss_db=st.integers(110, 156)),
        some_of(release=one_of("rai", "inactivity_timer"), timeout_s=st.just(20)),
        categories,
    )
    caps = all_of(max_connected=one_of(4, 12, 19))
    pair = st.tuples(group, group).map(
        lambda each: [{"name": n, **k} for n, k in zip("ab", each, strict=True)]
    )
    return all_of(seed=st.integers(0, 1000), devices=pair, cell=joined(cells, caps))


def on_a_plain_link(most_devices):
    return scenarios(most_devices, link=links)
