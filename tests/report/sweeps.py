"""Made-up results in the shapes that a sweep can take, for trying the figures."""

from itertools import product


def point(parameters, mean_s, failed=0):
    started = 40
    mean_s = None if failed == started else mean_s
    scaled = {"mean": 1, "ci95_low": 0.9, "ci95_high": 1.1, "p95": 1.5}
    return {
        "parameters": parameters,
        "flights_bytes": [200, 900],
        "groups": {},
        "sizes_source": "typed",
        "runs": 4,
        "started": started,
        "finished": started - failed,
        "failures": {"timeout": failed} if failed else {},
        "handshake_s": {key: mean_s and mean_s * factor for key, factor in scaled.items()},
    }


def grid(axes, failed=lambda index: 0):
    combinations = enumerate(product(*axes.values()))
    return [
        point(dict(zip(axes, values, strict=True)), 3 + 1.7 * index**1.3, failed(index))
        for index, values in combinations
    ]


LONG = "a water meter in a basement with a long name, on its second battery, number "
SHAPES = {
    "no sweep": [point({}, 4.2)],
    "nobody finishes": [point({}, 4.2, failed=40)],
    "nobody finishes anywhere": grid({"case": "ab", "devices.count": [1, 2]}, lambda _: 40),
    "one axis": grid({"transport.mss_bytes": [128, 256, 536, 1220, 1280, 1400]}),
    "wide axis": grid({"devices.count": [1, 10, 100, 1000, 100_000]}),
    "long axis": grid({"devices.coupling_loss_db": [140 + step / 4 for step in range(100)]}),
    "text axes": grid(
        {"devices.coverage": ["CE0", "CE1", "CE2"], "cell.max_connected": [12, "unlimited"]},
        lambda index: [0, 0, 0, 3, 12, 40][index],
    ),
    "failures": grid(
        {"case": ["small", "_large", "$huge$"], "devices.count": [5, 10, 500, 1000]},
        lambda index: [0, 0, 0, 4, 0, 0, 9, 40, 0, 2, 40, 40][index],
    ),
    "long names": grid({"case": [f"{LONG}{n}" for n in range(7)], "devices.count": [5, 10]}),
    "many cases": grid({"case": [f"{LONG}{n}" for n in range(14)]}),
}
