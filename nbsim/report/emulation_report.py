"""The report of an emulation: each real client, and whether nbsim kept up with them."""

from collections.abc import Iterable
from functools import cached_property

from nbsim.report import result_tables
from nbsim.report.figures.picture import Picture
from nbsim.report.page import Section
from nbsim.report.result_tables import VERDICTS, statistic
from nbsim.report.run_report import RunReport
from nbsim.report.table import Formatter, Table, known_columns, point_table, with_groups
from nbsim.report.words import counted, number
from nbsim.study.limits import limits_set
from nbsim.study.manifest import EMULATED, Json
from nbsim.study.summary import PointSummary, Summary, failures_of

_SPOILING_SHARE = 0.02  # of a client's time
_MOST_QUOTED = 3
_MOST_CLIENTS_PRINTED = 20
_LIMITS_ON_PACKETS = {"deadline_s", "battery_years", "monthly_bytes"}
_CLIENT_COLUMNS = {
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
        lag = {"lag_p99_ms": self._worst("lag_p99_ms"), "lag_max_ms": self._worst("lag_max_ms")}
        return super().document() | lag | {"spoilt": bool(self._spoilt), "warnings": self.warnings}

    def terminal_tables(self) -> list[Table]:
        is_short = 1 < len(self._clients) <= _MOST_CLIENTS_PRINTED
        life = [self._extra_tables["battery"]]
        return [self._main_table(), *[self._clients_table()] * is_short, *life]

    def terminal_notes(self) -> list[str]:
        return [*result_tables.reasons(self._points), *self._findings()]

    @property
    def warnings(self) -> list[str]:
        found = self._failures()
        if self._spoilt:
            found.append(
                f"Warning: the result is spoilt. This machine was too busy: nbsim's lag adds up to "
                f"more than {_SPOILING_SHARE * 100:g} % of the time of {len(self._spoilt):,} of "
                f"{counted(len(self._clients), 'client')}. Run it again on a quiet one."
            )
        return found

    def _findings(self) -> list[str]:
        lag = (
            f"nbsim's own lag: at most {self._worst('lag_p99_ms'):.1f} ms at the 99th percentile, "
            f"and {self._worst('lag_max_ms'):.1f} ms at worst."
        )
        found = ["Sizes: measured, from real packets. TCP and computing are this machine's.", lag]
        for way in ("uplink", "downlink"):
            if dropped := sum(row[f"{way}_dropped_packets"] for row in self._clients):
                found.append(f"The network dropped {counted(dropped, 'packet')} in the {way}.")
        limits = {key for point in self._points for key in limits_set(point.settings.limits)}
        if on_paper := ", ".join(sorted(limits - _LIMITS_ON_PACKETS)):
            found.append(f"Judged on the scenario's handshake, not the real one: {on_paper}.")
        return [*self.warnings, *found]

    def _failures(self) -> list[str]:
        if not (causes := failures_of(self._points)):
            return []
        listed = "; ".join(f"{cause}: {count:,}" for cause, count in causes.items())
        found = [
            f"{sum(causes.values()):,} of {sum(each.started for each in self._points):,} clients "
            f"failed ({listed}). The statistics are of those that finished."
        ]
        if "timeout" in causes:
            found.append("A client is ended if it is still running after devices.timeout_s.")
        lines = dict.fromkeys(row["last_output"] for row in self._clients if row["last_output"])
        return found + [f"A failed client's last line: {line}" for line in [*lines][:_MOST_QUOTED]]

    def _main_table(self) -> Table:
        columns: dict[str, Formatter[Summary]] = {
            "finished": lambda row: f"{row.finished}/{row.started}",
            "mean (s)": statistic("client_s"),
            "p95 (s)": statistic("client_s", "p95"),
            **{name: statistic(key) for name, key in [*_CLIENT_COLUMNS.items()][2:]},
        }
        if self._has_limits:
            columns["limits"] = lambda row: (
                VERDICTS[row.verdict.passes] if isinstance(row, PointSummary) else ""
            )
        rows = with_groups(self._points)
        notes = ["Time runs from the wake-up to the client's exit. Bytes are of IP packets."]
        return point_table("Real clients", rows, known_columns(columns, rows), notes)

    def _clients_table(self) -> Table:
        labels = ["point"] * (len(self._points) > 1) + ["run", "device"]
        keys = [*labels, *_CLIENT_COLUMNS.values()]
        rows = [[number(row[key]) for key in keys] for row in self._clients]
        return Table("Each client", [*labels, *_CLIENT_COLUMNS], rows, len(labels))

    def _sections(self, pictures: list[Picture]) -> list[Section]:
        given = self._manifest.inputs[EMULATED]
        commands = [f"{key.title()}: {given[key]}" for key in ("server", "client") if given[key]]
        if given["forward"]:
            commands.append(
                "Port {port} leads to port {to_port} of {to_host}.".format_map(given["forward"])
            )
        tables = [self._main_table(), self._clients_table()]
        tables += [self._extra_tables[name] for name in ("energy", "battery", "uplink", "downlink")]
        *networks, _, _, seeds = self._assumptions()
        assumptions = [
            *networks,
            "Both ends are this machine's Linux, with CUBIC. Only TCP's resends are counted.",
            "Energy is the radio's. The device's own computing is left out of it, and of the time.",
            seeds,
        ]
        return [
            Section("Findings", self._findings()),
            Section("Figures", pictures=pictures),
            Section("Limits not met", result_tables.reasons(self._points)),
            Section("Results", tables=tables),
            Section("Commands", commands),
            Section("Assumptions", assumptions, folded_tables=[self._values.table()]),
        ]

    def _other_files(self) -> Iterable[str]:
        return [name for name in self._manifest.files if name.startswith("point-")]

    @cached_property
    def _clients(self) -> list[Json]:
        return [row for row in self.results.rows() if row["client_s"] is not None]

    @cached_property
    def _spoilt(self) -> list[Json]:
        return [r for r in self._clients if r["stalled_s"] > _SPOILING_SHARE * r["client_s"]]

    def _worst(self, measure: str) -> float:
        return float(max(row[measure] for row in self._clients))
