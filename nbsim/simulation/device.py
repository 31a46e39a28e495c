"""When a device wakes again, and for what: reports, keep-alives, retries and reconnections."""

from collections.abc import Callable

from nbsim.application.policy import VisitKind, keep_alive_s, visit_kind
from nbsim.core.clock import Clock, Timer, microseconds
from nbsim.core.randomness import Streams
from nbsim.simulation.population import Member

_LONGEST_BACKOFF_S = 86_400  # assumption


class Device:
    """A device outlives its connections. It has at most one at a time."""

    def __init__(
        self,
        clock: Clock,
        member: Member,
        reports_until_us: int,
        connect: Callable[["Device", VisitKind, Streams], None],
    ) -> None:
        self.member = member
        self.retried_kind: VisitKind | None = None
        """The kind of visit that failed, while the device tries again."""
        self.retry = 0
        """How many tries of the present report have failed, be it by an outage."""
        self._clock = clock
        self._application = member.group.application
        self._reports_until_us = reports_until_us
        self._connect = connect
        self._alarm = Timer(clock, self._wake)
        self._connections = 0
        self._failures = 0
        self._woke_us = 0
        self._report_due_us = clock.now_us
        self._reconnect_us: int | None = None
        self._handshake_us: int | None = None  # of the full one that tickets go back to
        self._is_open = False
        self._is_awake = False

    @property
    def will_wake(self) -> bool:
        return self._alarm.due_us is not None

    def start(self) -> None:
        self._alarm.set(self._clock.now_us)

    def hold_until(self, reconnect_us: int) -> None:
        """The network is down. Whatever was planned, the device connects afresh at this time."""
        self._is_open = False
        self._reconnect_us = reconnect_us
        if not self._is_awake:
            self._alarm.set(reconnect_us)

    def connection_ended(self, kind: VisitKind, failed: bool) -> None:
        now_us, devices = self._clock.now_us, self.member.group.devices
        self._is_awake = False
        self._is_open = not failed and self._reconnect_us is None
        if kind == "first" and not failed:
            self._handshake_us = self._woke_us
        if failed and self._failures < devices.retries:
            self._failures, self.retried_kind = self._failures + 1, self.retried_kind or kind
        else:
            self._failures, self.retried_kind = 0, None
        goes_on = failed and kind != "keep_alive" and (self.retried_kind or self._reconnect_us)
        self.retry = self.retry + 1 if goes_on else 0
        if self._reconnect_us is not None:
            self._alarm.set(max(now_us, self._reconnect_us))
        elif self.retried_kind:
            longest_s = min(devices.retry_backoff_s * 2 ** (self._failures - 1), _LONGEST_BACKOFF_S)
            rng = self._streams().stream("backoff")
            self._alarm.set(now_us + microseconds(rng.random() * longest_s))
        elif (next_us := self._next_visit_us()) is not None:
            self._alarm.set(max(now_us, next_us))

    def _next_visit_us(self) -> int | None:
        application = self._application
        if application is None or application.interval_s is None:
            return None
        next_us = self._report_due_us
        if self._is_open and (silence_s := keep_alive_s(application)):
            next_us = min(next_us, self._woke_us + microseconds(silence_s))
        return next_us if next_us < self._reports_until_us else None

    def _wake(self) -> None:
        now_us, kind = self._clock.now_us, self._kind()
        if self._application and self._application.interval_s and self._report_due_us <= now_us:
            # Reports that fell due while it was busy go out as one.
            interval_us = microseconds(self._application.interval_s)
            self._report_due_us = (
                now_us + interval_us - (now_us - self._report_due_us) % interval_us
            )
        streams = self._streams()
        self._woke_us, self._is_awake, self._reconnect_us = now_us, True, None
        self._connections += 1
        self._connect(self, kind, streams)

    def _kind(self) -> VisitKind:
        application, now_us = self._application, self._clock.now_us
        if application is None or self._handshake_us is None:
            return "first"
        report_is_due = self._report_due_us <= now_us
        return visit_kind(application, now_us - self._handshake_us, self._is_open, report_is_due)

    def _streams(self) -> Streams:
        streams = self.member.streams
        return streams.child(self._connections) if self._connections else streams
