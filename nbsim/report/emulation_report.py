"""The report of an emulation: each real client, and whether nbsim kept up with them."""

from functools import cached_property

from nbsim.report import result_tables
from nbsim.report.figures.picture import Picture
from nbsim.report.findings import findings
from nbsim.report.page import Section
from nbsim.report.run_report import RunReport
from nbsim.report.table import Table
from nbsim.report.words import counted, number
from nbsim.study.limits import LIFE_LIMITS, limits_set
from nbsim.study.manifest import EMULATED, Json

_SPOILING_SHARE = 0.02  # of a client's time
_MOST_QUOTED = 3
_MOST_CLIENTS_PRINTED = 20
_COLUMNS = {
    "exit status": "exit_status",
    "time (s)": "client_s",
    "bytes up": "uplink_wire_bytes",
    "bytes down": "downlink_wire_bytes",
    "resends up": "uplink_retransmissions",
    "resends down": "downlink_retransmissions",
    "energy (J)": "energy_j",
}


class EmulationReport(RunReport):
    """Its figures are of real packets. The scenario's handshake decides only some limits."""

    def document(self) -> Json:
        return super().document() | self._lag | {"spoilt": bool(self._spoilt)}

    def terminal_tables(self) -> list[Table]:
        each = [self._clients_table()] * (len(self._clients) <= _MOST_CLIENTS_PRINTED)
        return [*super().terminal_tables(), *each, self._extra_tables["battery"]]

    def terminal_notes(self) -> list[str]:
        return [*result_tables.reasons(self._points), *self._notes()]

    def warnings(self) -> list[str]:
        lines = dict.fromkeys(row["last_output"] for row in self._clients if row["last_output"])
        found = [f"A failed client's last line: {line}" for line in [*lines][:_MOST_QUOTED]]
        if hung := sum(row["failure"] == "timeout" for row in self._clients):
            found.append(f"Still running after devices.timeout_s, and ended: {hung:,}.")
        failed = [row for row in self._clients if row["failure"]]
        if lost := sum(r["uplink_dropped_packets"] + r["downlink_dropped_packets"] for r in failed):
            found.append(f"The network dropped {counted(lost, 'packet')} of clients that failed.")
        if self._spoilt:
            found.append(
                f"Warning: the result is spoilt. This machine was too busy: nbsim's lag adds up to "
                f"more than {_SPOILING_SHARE * 100:g} % of the time of {self._spoilt:,} of "
                f"{counted(len(self._clients), 'client')}. Run it again on a quiet one."
            )
        return found

    def _notes(self) -> list[str]:
        lag = "{lag_p99_ms:.1f} ms at the 99th percentile, and {lag_max_ms:.1f} ms at worst"
        found = [
            "Sizes: measured, from real packets. TCP and computing are this machine's.",
            f"nbsim's own lag: at most {lag.format_map(self._lag)}.",
        ]
        limits = {key for point in self._points for key in limits_set(point.settings.limits)}
        if on_paper := ", ".join(sorted(limits - {"deadline_s", *LIFE_LIMITS})):
            found.append(f"Judged on the scenario's handshake, not the real one: {on_paper}.")
        return [*self.warnings(), *found]

    def _clients_table(self) -> Table:
        labels = ["point"] * (len(self._points) > 1) + ["run", "device"]
        rows = [[number(row[k]) for k in (*labels, *_COLUMNS.values())] for row in self._clients]
        return Table("Each client", [*labels, *_COLUMNS], rows, len(labels))

    def _sections(self, pictures: list[Picture]) -> list[Section]:
        found = findings(self._points, self._manifest.report, self._has_limits)
        tables = [*super().terminal_tables(), self._clients_table()]
        tables += [self._extra_tables[name] for name in ("energy", "battery", "uplink", "downlink")]
        *networks, _, _, seeds = self._assumptions()
        assumptions = [
            *(f"{key}: {each}" for key, each in self._manifest.inputs[EMULATED].items() if each),
            *networks,
            "Time runs from the wake-up to the client's exit. Both ends are Linux, with CUBIC.",
            "Energy is the radio's. The device's own computing is left out of it, and of the time.",
            seeds,
        ]
        return [
            Section("Findings", [*found, *self._notes()]),
            Section("Figures", pictures=pictures),
            Section("Limits not met", result_tables.reasons(self._points)),
            Section("Results", tables=tables),
            Section("Commands and assumptions", assumptions, folded_tables=[self._values.table()]),
        ]

    @cached_property
    def _clients(self) -> list[Json]:
        return [row for row in self.results.rows() if row["client_s"] is not None]

    @cached_property
    def _spoilt(self) -> int:
        return sum(row["stalled_s"] > _SPOILING_SHARE * row["client_s"] for row in self._clients)

    @cached_property
    def _lag(self) -> Json:
        return {key: max(row[key] for row in self._clients) for key in ("lag_p99_ms", "lag_max_ms")}
