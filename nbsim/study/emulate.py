"""A study whose runs are emulated: one after another, each with its capture and its output."""

import shutil
from collections.abc import Callable
from dataclasses import fields
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory, TemporaryFile
from typing import IO

from nbsim.core.errors import InputError, NbsimError
from nbsim.emulation.hosts import what_is_missing
from nbsim.emulation.output import Output
from nbsim.emulation.run import Audience, ClientRecord, Commands, emulate, real_groups
from nbsim.radio.technologies import require_command
from nbsim.scenario.report import ReportSettings
from nbsim.scenario.scenario import Scenario
from nbsim.simulation.plan import Plan
from nbsim.simulation.records import RunRecord
from nbsim.study.folder import RUNS, ResultFolder, replacing
from nbsim.study.formats import run_bytes
from nbsim.study.manifest import EMULATED
from nbsim.study.results import Results
from nbsim.study.run_log import RunLog
from nbsim.study.study import Notify, Study, each_once, prepare

MOST_CLIENTS = 250
_OF_CLIENTS = ("client_s", "lag_p99_ms", "lag_max_ms", "stalled_s")
_OF_STEPS = (  # real packets do not say what they are for
    *("handshake_s", "handshake_bytes", "throughput_kbps", "ready_s", "accept_s", "exchange_s"),
    *("client_cpu_s", "server_cpu_s", "energy_computing_j"),
    *("monthly_payload_bytes", "monthly_protocol_bytes"),
)


def prepare_emulation(scenario: Scenario, commands: Commands, notify: Notify) -> Study:
    study = prepare(scenario, notify)
    try:
        for cell in (point.cell for point in scenario.points() if not point.link):
            require_command("emulate", cell)
        for plan in study.plans:
            _check(plan)
    except InputError as error:
        raise scenario.locate(error) from None
    if missing := what_is_missing():
        raise NbsimError(missing)
    manifest = study.manifest
    # The programs may have changed since the same commands last ran, so no run is ever reused.
    given = {"Server": commands.server, "Client": commands.client, "Forward": commands.forward}
    manifest.inputs[EMULATED] = {key: each and str(each) for key, each in given.items()}
    manifest.inputs[EMULATED]["Started"] = str(datetime.now(UTC))
    manifest.measures = [*_OF_CLIENTS, *(m for m in manifest.measures if m not in _OF_STEPS)]
    manifest.report = ReportSettings.model_validate({"tables": []})
    for point in manifest.points:
        for sizes in manifest.expanded(point.sizes).values():  # the rest serves the limits
            sizes.update(sizes_source="measured", flights=[], flights_bytes=[], notes=[])
            sizes["computing"]["lacks_time_figure"] = False
    manifest.fingerprint = manifest.computed_fingerprint()
    return study


def emulate_study(
    study: Study,
    commands: Commands,
    folder: ResultFolder | None,
    notify: Notify,
    status: Callable[[str, str], None],
) -> Results:
    """`status` is told, a few times a second, which run it is and what is under way."""
    manifest = folder.manifest if folder else study.manifest
    log = folder.log() if folder else RunLog(SpooledTemporaryFile(), manifest)  # noqa: SIM115
    notify = each_once(notify, [])
    for number, (point, run) in enumerate(list(log.missing()), start=1):
        with TemporaryDirectory(prefix="nbsim-") as scratch, TemporaryFile() as capture:
            told = partial(status, f"Run {number} of {log.total}:")
            audience = Audience(Output(Path(scratch)), capture, notify, told)
            try:
                ended = emulate(study.plans[point], run, commands, audience)
            finally:
                if folder:
                    _keep(folder, f"point-{point}-run-{run}", capture, audience.output)
        log.add(point, run, _as_json(*ended))
    return Results(manifest, log, folder.path if folder else None)


def _check(plan: Plan) -> None:
    groups = real_groups(plan).values()
    if (count := sum(each.devices.count for each in groups)) > MOST_CLIENTS:
        problem = f"{count:,} devices would run the client, and at most {MOST_CLIENTS} may."
        raise InputError(
            f"{problem} A group with background: true is simulated.", ["devices.count"]
        )
    settings = [each.transport.settings for each in groups]
    if len({each.ip_version for each in settings}) > 1:
        raise InputError("the server has one address: use one version.", ["transport.ip_version"])
    if any(each.ip_version == 6 and each.mtu_bytes < 1280 for each in settings):
        raise InputError("real IPv6 needs an MTU of at least 1280.", ["transport.ip_version"])


def _keep(folder: ResultFolder, stem: str, capture: IO[bytes], output: Output) -> None:
    names = [f"{stem}.pcap", f"{stem}.log"]
    folder.reserve([*(name for name in folder.manifest.files if name != RUNS), *names])
    with replacing(folder.path / names[0], "wb") as file:
        capture.seek(0)
        shutil.copyfileobj(capture, file)
    with replacing(folder.path / names[1], "wb") as file:
        output.write(file)


def _as_json(record: RunRecord, clients: list[ClientRecord | None]) -> bytes:
    columns = {
        field.name: [each and getattr(each, field.name) for each in clients]
        for field in fields(ClientRecord)
    }
    # With no handshake to time, a deadline is held against exchange_s: here, the client's exit.
    return run_bytes(record, **columns, handshake_bytes=[0] * len(clients))
