"""One run: the devices of a plan wake up, connect and go back to sleep."""

from functools import partial

from nbsim.core.clock import US_PER_MS, US_PER_S, microseconds
from nbsim.core.link import Link
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.adaptation import Radio
from nbsim.radio.cell import Cell, level_for
from nbsim.radio.link_budget import loss_from_rsrp_db
from nbsim.radio.policy_file import scheduler_factory
from nbsim.radio.rrc import CellLink
from nbsim.radio.settings import CellSettings
from nbsim.simulation.clock import SimpyClock
from nbsim.simulation.connection import Connection
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.simulation.records import ConnectionRecord, RunRecord, record_connection
from nbsim.transport.plain_link import PlainLink, PlainNetwork

_FRAME_CYCLE_MS = 10_240  # devices wake at any moment of it, so each run draws one


def simulate(plan: Plan, run: int, trace: bool = False) -> RunRecord:
    """The same plan and run number always give the same record."""
    return _Run(plan, Streams(plan.seed).child(run), [] if trace else None).complete()


def radio_of(cell: CellSettings, group: GroupPlan) -> Radio:
    devices = group.devices
    loss_db = devices.coupling_loss_db
    if devices.rsrp_dbm is not None:
        loss_db = round(loss_from_rsrp_db(cell, devices.rsrp_dbm), 2)
    if loss_db is None:
        level = devices.coverage or "CE0"
        loss_db = cell.levels.named()[level].assumed_loss_db
    else:
        level = devices.coverage or level_for(cell, loss_db)
    return Radio(
        level,
        loss_db,
        group.model.category,
        group.model.max_power_dbm,
        devices.harq_processes,
        releases_early=devices.release == "rai",
    )


class _Run:
    def __init__(self, plan: Plan, streams: Streams, trace: Trace) -> None:
        self._plan = plan
        self._streams = streams
        self._trace = trace
        self._clock = clock = SimpyClock()
        self._network = (
            PlainNetwork(clock, plan.link)
            if plan.link
            else Cell(clock, plan.cell, trace, scheduler_factory(plan.scheduler))
        )
        self._start_us = int(streams.stream("phase").integers(_FRAME_CYCLE_MS)) * US_PER_MS
        self._end_us = self._start_us
        self._records: list[ConnectionRecord] = []

    def complete(self) -> RunRecord:
        device = 0
        for number, group in enumerate(self._plan.groups):
            streams = self._streams.child(number)
            radio = radio_of(self._plan.cell, group)
            shares = streams.stream("starts").random(group.devices.count)
            for index, share in enumerate(shares.tolist()):
                device += 1
                wake_us = self._start_us + microseconds(share * group.devices.start_spread_s)
                self._clock.call_at(wake_us, self._wake, device, group, radio, streams.child(index))
        self._clock.run()
        assert len(self._records) == device, "a connection neither finished nor failed"
        return RunRecord(
            connections=tuple(sorted(self._records, key=lambda record: record.device)),
            peak_connected=self._network.peak_connected,
            downlink_load=self._network.load(Side.SERVER, self._start_us, self._end_us),
            uplink_load=self._network.load(Side.CLIENT, self._start_us, self._end_us),
            simulated_s=(self._end_us - self._start_us) / US_PER_S,
            trace=tuple(self._trace or ()),
        )

    def _wake(self, device: int, group: GroupPlan, radio: Radio, streams: Streams) -> None:
        link: Link
        if isinstance(self._network, Cell):
            link = CellLink(self._network, device, radio, streams)
            on_end = partial(self._record, radio)
        else:
            link = PlainLink(self._network, streams)
            on_end = partial(self._record, None)
        Connection(self._clock, device, group, link, streams, self._trace, on_end).start()

    def _record(self, radio: Radio | None, connection: Connection) -> None:
        self._end_us = self._clock.now_us
        self._records.append(record_connection(connection, radio, self._start_us, self._end_us))
