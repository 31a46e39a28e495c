"""nbsim emulate"""

import signal
import sys
from contextlib import ExitStack, nullcontext

import click

from nbsim.api import check_folder, to_stderr
from nbsim.cli.flags import Flags, scenario_flags
from nbsim.cli.run import show
from nbsim.core.errors import InputError, NbsimError, Place
from nbsim.emulation.relay import parse_forward
from nbsim.emulation.run import Commands
from nbsim.report.emulation_report import EmulationReport
from nbsim.study.emulate import emulate_study, prepare_emulation
from nbsim.study.folder import claim_folder, default_folder


@click.command("emulate")
@click.option("--client", required=True, metavar="COMMAND", help="Runs at each wake-up.")
@click.option("--server", metavar="COMMAND", help="Runs first, in each run. Ping needs none.")
@click.option("--forward", metavar="PORT:HOST:PORT", help="Relay a port to a server elsewhere.")
@scenario_flags
def command(flags: Flags, client: str, server: str | None, forward: str | None) -> None:
    """Run a real client and a real server through SCENARIO's cell, in real time.

    Both commands run in a shell, each in a network of its own, with the server's address in
    $NBSIM_SERVER. A client has its number in $NBSIM_DEVICE, and is ended after devices.timeout_s,
    or else 600 s. Quote the commands with ' and not ". Runs go one at a time, whatever --jobs says.
    """
    for flag, given in {"--client": client, "--server": server}.items():
        if given is not None and not given.strip():
            raise InputError("the command is empty.", place=Place(flag))
    if flags.cluster:
        raise InputError("real programs run on this machine only.", place=Place("--cluster"))
    commands = Commands(client, server, None if forward is None else parse_forward(forward))
    check_folder(flags.out, flags.overwrite)
    study = prepare_emulation(flags.load(), commands, to_stderr)
    out = flags.out or (None if flags.as_json else default_folder(study.manifest))
    with ExitStack() as stack:
        earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(signal.signal, signal.SIGTERM, earlier)
        stack.callback(_show_status)
        claimed = claim_folder(out, study.manifest, flags.overwrite) if out else nullcontext()
        folder = stack.enter_context(claimed)
        try:
            report = EmulationReport(emulate_study(study, commands, folder, _notify, _show_status))
        except (KeyboardInterrupt, NbsimError) as error:
            kept = f" Their output and the packets so far are in {out}." if out else ""
            error.add_note(f"All commands were ended.{kept}")
            raise
        if folder:
            report.write(folder)
    for warning in report.warnings() if flags.as_json else ():
        to_stderr(warning)
    show(report, flags.as_json)


def _show_status(*words: str) -> None:
    """It redraws one line, on a terminal."""
    if sys.stderr.isatty():
        click.echo("\r\x1b[K" + " ".join(words), nl=False, err=True)


def _notify(notice: str) -> None:
    _show_status()
    to_stderr(notice)
