"""Made-up results in the shapes that a sweep can take, for trying the figures."""

from itertools import product

from nbsim.handshake.handshake import Security
from nbsim.study.limits import Verdict
from nbsim.study.sizes import ComputingCost, FlightSize, Sizes, SizesByGroup
from nbsim.study.statistics import Statistics
from nbsim.study.summary import PointSummary

FLIGHTS = (FlightSize("client", 200, 1, ()), FlightSize("server", 900, 1, ()))
SIZES = Sizes(
    "typed",
    (200, 900),
    "typed",
    False,
    (),
    Security(),
    0,
    0,
    0,
    None,
    900,
    ComputingCost(),
    FLIGHTS,
)


def point(parameters, mean_s, failed=0):
    started = 40
    times = Statistics(mean_s, 0.9 * mean_s, 1.1 * mean_s, p95=1.5 * mean_s)
    return PointSummary(
        reports=started,
        delivered=started - failed,
        least_battery_years=None,
        missed_by={},
        parameters=parameters,
        sizes=SizesByGroup({"": SIZES}),
        started=started,
        finished=started - failed,
        failures={"timeout": failed} if failed else {},
        left_out=0,
        statistics={"handshake_s": Statistics() if failed == started else times},
        index=0,
        settings=None,
        runs=4,
        network=None,
        verdict=Verdict(),
        support=[],
        groups={},
        capacity=None,
    )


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
