"""What a reporting device wakes for: one visit at a time, and the same rule summed over a month."""

import math

from nbsim.application.settings import ApplicationSettings
from nbsim.core.clock import microseconds

MONTH_S = 365.25 * 86_400 / 12

VisitKind = str
"""`first` has the scenario's handshake, and `resumed` resumes it. `data` has none, on the open
connection, and `keep_alive` is a mere ping. Each job is a kind of its own."""


def visit_kind(
    application: ApplicationSettings, ticket_age_us: int, is_open: bool, report_is_due: bool
) -> VisitKind:
    """For a device that has shaken hands before."""
    if application.policy == "stay_connected" and is_open:
        return "data" if report_is_due else "keep_alive"
    has_ticket = ticket_age_us < microseconds(application.ticket_life_s)
    return "resumed" if application.policy == "resume" and has_ticket else "first"


def outlasts_nat(application: ApplicationSettings, survives_rebinding: bool) -> bool:
    """A device that only reports needs no pings, if its server knows it under a new address."""
    return (
        application.policy == "stay_connected" and survives_rebinding and not application.reachable
    )


def keep_alive_s(application: ApplicationSettings) -> float | None:
    """How long an open connection may be silent before the device pings."""
    return application.nat_timeout_s if application.policy == "stay_connected" else None


def visits_per_month(application: ApplicationSettings | None) -> dict[VisitKind, float]:
    """In the long run, so without the one handshake of a device that stays connected.

    Empty for a device that reports only once.
    """
    if application is None or application.interval_s is None:
        return {}
    reports = MONTH_S / application.interval_s
    visits: dict[VisitKind, float] = {"first": reports}
    if application.policy == "resume":
        full = reports / math.ceil(application.ticket_life_s / application.interval_s)
        visits = {"first": full, "resumed": reports - full}
    elif application.policy == "stay_connected":
        silence_s = keep_alive_s(application)
        pings = math.ceil(application.interval_s / silence_s) - 1 if silence_s else 0
        visits = {"data": reports, "keep_alive": reports * pings}
    return {kind: count for kind, count in visits.items() if count}


def job_kind(name: str) -> VisitKind:
    return f"{name}_job"


def jobs_per_month(application: ApplicationSettings | None) -> dict[VisitKind, float]:
    """Jobs count towards a month of reports, so there are none without that."""
    jobs = application.jobs if application and application.interval_s else {}
    return {job_kind(name): MONTH_S / job.interval_s for name, job in jobs.items()}
