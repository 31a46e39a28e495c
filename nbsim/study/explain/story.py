"""The connection that is explained: one device's first, or a retry of it."""

from dataclasses import dataclass, replace
from functools import cached_property

from nbsim.core.clock import microseconds
from nbsim.core.trace import TracedConnection, connections_in
from nbsim.radio.account import Account
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.simulation.records import ConnectionRecord, RunRecord


@dataclass(frozen=True)
class Story:
    """Times are those of the trace."""

    plan: Plan
    run: RunRecord
    record: ConnectionRecord

    @cached_property
    def traced(self) -> TracedConnection:
        """Until the device sleeps."""
        whole = connections_in(self.run.trace)[self.record.device][self.record.retry]
        events = [event for event in whole.events if event.time_us <= whole.sleep.time_us]
        return TracedConnection(whole.wake, events)

    @cached_property
    def account(self) -> Account:
        """What the network has to say of it."""
        return self.plan.network.account(self.traced, self.run.trace)

    @cached_property
    def last_retry(self) -> "Story | None":
        """Of a first connection. Its retries are the device's next ones."""
        own = (each for each in self.run.connections if each.device == self.record.device)
        retries = [each for n, each in enumerate(own) if each.retry == n > self.record.retry]
        return replace(self, record=retries[-1]) if retries else None

    @property
    def group(self) -> GroupPlan:
        return next(group for group in self.plan.groups if group.name == self.record.group)

    @property
    def subject(self) -> str:
        """What is timed."""
        return "handshake" if self.record.handshake_bytes else "exchange"

    @property
    def is_finished(self) -> bool:
        return timed_s(self.record) is not None

    @property
    def woke_us(self) -> int:
        return self.traced.wake.time_us

    @property
    def slept_us(self) -> int:
        return self.traced.sleep.time_us

    @property
    def end_us(self) -> int:
        """When the last flight arrived or, if it never did, when the device went to sleep."""
        time_s = timed_s(self.record)
        return self.slept_us if time_s is None else self.woke_us + microseconds(time_s)


def timed_s(record: ConnectionRecord) -> float | None:
    """The handshake's time or, under `protocol: none`, that of the application's exchange."""
    return record.handshake_s if record.handshake_bytes else record.exchange_s
