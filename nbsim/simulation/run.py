"""One run: the devices of a plan wake up, connect and go back to sleep."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from nbsim.application.policy import VisitKind, jobs_per_month
from nbsim.core.clock import US_PER_MS, US_PER_S, microseconds
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import SleepEvent, Trace, WakeEvent
from nbsim.device.traffic import TrafficSettings, counted_until_s
from nbsim.simulation.clock import RunClock, SimpyClock
from nbsim.simulation.connection import Connection
from nbsim.simulation.device import Device
from nbsim.simulation.monthly_costs import MonthlyCosts
from nbsim.simulation.plan import Plan
from nbsim.simulation.population import Member, devices_by_level, members, run_streams
from nbsim.simulation.records import ConnectionRecord, RunRecord, record_connection
from nbsim.simulation.timeline import Sample, Timeline


def simulate(plan: Plan, run: int, trace: bool = False) -> RunRecord:
    """The same plan and run number always give the same record."""
    costs = MonthlyCosts()
    record = Run(plan, run, costs, [] if trace else None).complete()
    # A kind of visit that the run was too short for is simulated apart, under the same load.
    for kind in dict.fromkeys(kind for _, kind in costs.missing()):
        apart = MonthlyCosts()
        Run(replace(plan, traffic=TrafficSettings()), run, apart, None, kind).complete()
        costs.take_missing(apart)
    if any(jobs_per_month(group.application) for group in plan.groups):
        _simulate_jobs(replace(plan, traffic=TrafficSettings()), run, costs)
    return replace(record, connections=tuple(costs.completed(record.connections)))


def _simulate_jobs(plan: Plan, run: int, costs: MonthlyCosts) -> None:
    """A job is rare, so it has the network to itself. One device stands for all that are alike."""
    alike = defaultdict(list)
    for member in members(plan, run_streams(plan, run)):
        alike[member.group.name, member.modem].append(member)
    for first, *others in alike.values():
        patient = first.group.devices.model_copy(update={"timeout_s": None})
        alone = replace(first, group=replace(first.group, devices=patient))
        for kind in jobs_per_month(first.group.application):
            apart = MonthlyCosts()
            Run(plan, run, apart, None, kind, [alone]).complete()
            for member in (first, *others):
                costs.take((member.number, kind), apart, (first.number, kind))


class Run:
    """Emulation replaces its clock, and the connections of some devices."""

    def __init__(
        self,
        plan: Plan,
        run: int,
        costs: MonthlyCosts,
        trace: Trace,
        only: VisitKind | None = None,
        alone: Sequence[Member] = (),
    ) -> None:
        streams = run_streams(plan, run)
        self._plan = plan
        self._costs = costs
        self._trace = trace
        self._only = only
        self._clock = self._make_clock()
        self._network = plan.network.start(self._clock, trace)
        self._start_us = int(streams.stream("phase").integers(plan.network.cycle_ms)) * US_PER_MS
        self._end_us = self._start_us
        self._counted_until_s = counted_until_s(
            plan.traffic, [each.devices for each in plan.groups]
        )
        self._unstarted = sorted(alone or members(plan, streams), key=attrgetter("start_us"))[::-1]
        self._devices_by_level = devices_by_level(self._unstarted)
        self._before_outage: list[Device] = []
        self._outage_end_us: int | None = None
        self._open: dict[Connection, None] = {}
        self._records: list[ConnectionRecord] = []
        self._failed = 0
        self._timeline = Timeline() if run == 0 else None

    def complete(self) -> RunRecord:
        if self._plan.traffic.outage_at_s is not None:
            self._clock.call_at(self._time_us(self._plan.traffic.outage_at_s), self._begin_outage)
        self._await_next_device()
        self._clock.run()
        assert not self._open, "a connection neither finished nor failed"
        return RunRecord(
            connections=tuple(sorted(self._records, key=attrgetter("device"))),
            devices_by_level=self._devices_by_level,
            peak_connected=self._network.peak_connected,
            downlink_load=self._network.load(Side.SERVER, self._start_us, self._end_us),
            uplink_load=self._network.load(Side.CLIENT, self._start_us, self._end_us),
            simulated_s=(self._end_us - self._start_us) / US_PER_S,
            timeline=self._timeline.samples if self._timeline else (),
            trace=tuple(self._trace or ()),
        )

    def _make_clock(self) -> RunClock:
        return SimpyClock()

    def _connection_type(self, device: Device) -> Callable[..., Connection]:
        return Connection

    def _time_us(self, run_time_s: float) -> int:
        return self._start_us + microseconds(run_time_s)

    def _await_next_device(self) -> None:
        """One at a time, so that the devices which have not started cost the clock nothing."""
        if self._unstarted:
            self._clock.call_at(self._start_us + self._unstarted[-1].start_us, self._start_device)

    def _start_device(self) -> None:
        traffic = self._plan.traffic
        until_us = self._time_us(traffic.duration_s or 0)
        device = Device(self._clock, self._unstarted.pop(), until_us, self._connect)
        if self._outage_end_us is not None and self._clock.now_us < self._outage_end_us:
            self._hold(device, self._outage_end_us)
        else:
            device.start()
        if traffic.outage_at_s is not None and self._outage_end_us is None:
            self._before_outage.append(device)
        self._await_next_device()

    def _begin_outage(self) -> None:
        self._outage_end_us = self._clock.now_us + microseconds(self._plan.traffic.outage_s)
        for device in self._before_outage:
            self._hold(device, self._outage_end_us)
        for connection in list(self._open):
            connection.drop("outage")

    def _hold(self, device: Device, outage_end_us: int) -> None:
        rng = device.member.streams.stream("reconnect")
        spread_s = self._plan.traffic.reconnect_spread_s
        device.hold_until(outage_end_us + microseconds(rng.random() * spread_s))

    def _connect(self, device: Device, kind: VisitKind, streams: Streams) -> None:
        member = device.member
        link = self._network.link(member.number, member.modem, streams)
        visit, on_end = member.group.visit(self._only or kind), partial(self._end, device)
        connection = self._connection_type(device)(
            self._clock, member.number, member.group, visit, link, streams, self._trace, on_end
        )
        self._open[connection] = None
        if self._trace is not None:
            wake = WakeEvent(self._clock.now_us, member.number, member.modem, visit.exchange)
            self._trace.append(wake)
        connection.start()
        self._sample()

    def _end(self, device: Device, connection: Connection) -> None:
        del self._open[connection]
        self._end_us = self._clock.now_us
        if self._trace is not None:
            self._trace.append(SleepEvent(self._end_us, connection.device, connection.link.usage))
        kind, start_s = connection.visit.kind, (connection.woke_us - self._start_us) / US_PER_S
        counted = self._plan.traffic.warm_up_s <= start_s < self._counted_until_s
        record = record_connection(
            connection,
            device,
            self._start_us,
            self._end_us,
            counted and kind != "keep_alive",
        )
        self._records.append(record)
        self._failed += record.failure is not None
        self._costs.add(connection, record, device.retried_kind)
        device.connection_ended(kind, failed=record.failure is not None)
        self._sample()

    def _sample(self) -> None:
        if self._timeline:
            now_us = self._clock.now_us
            time_s = (now_us - self._start_us) / US_PER_S
            down_s = time_s * self._network.load(Side.SERVER, self._start_us, now_us)
            up_s = time_s * self._network.load(Side.CLIENT, self._start_us, now_us)
            queued, finished = self._network.queued, len(self._records) - self._failed
            self._timeline.add(Sample(time_s, queued, finished, self._failed, down_s, up_s))
