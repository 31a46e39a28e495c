"""nbsim sizes"""

import sys

import click

from nbsim.api import to_stderr
from nbsim.cli.flags import Flags, scenario_flags
from nbsim.core.errors import InputError, Place
from nbsim.report import size_tables
from nbsim.report.chain_files import write_chains
from nbsim.report.run_report import write_json
from nbsim.report.terminal import print_lines, print_tables
from nbsim.report.words import label
from nbsim.study.public import sizes_json
from nbsim.study.sizes import plan_sizes
from nbsim.study.study import each_once, plan_points

_MOST_IN_DETAIL = 8


@click.command("sizes")
@scenario_flags
@click.option("--extensions", is_flag=True, help="List the TLS extensions of each message.")
@click.option("--keys", is_flag=True, help="With --out, write each leaf's throwaway key too.")
def command(flags: Flags, extensions: bool, keys: bool) -> None:
    """Print the flights and messages of SCENARIO's handshakes, without simulating.

    --out writes the certificate chains as PEM: into a folder, or the only one to a .pem file.
    Anyone who knows the seed has the keys, so use them only for tests such as `nbsim emulate`.
    """
    if keys and not flags.out:
        raise InputError("say with --out where they go.", place=Place("--keys"))
    scenario = flags.load()
    planned = plan_points(scenario, each_once(to_stderr, []), simulates=False)
    if flags.out:
        labelled = [
            (f"{p.parameters.get('case') or label(p.parameters)} {g.name}", g.handshake, p.seed)
            for p, plan in planned
            for g in plan.groups
        ]
        for path in write_chains(labelled, flags.out, flags.overwrite, keys):
            to_stderr(f"Wrote {path}")
    points = [(point.parameters, plan_sizes(plan)) for point, plan in planned]
    if flags.as_json:
        write_json(sys.stdout, scenario.name, [sizes_json(*point) for point in points])
        return
    handshakes = size_tables.distinct_handshakes(points)
    notes = size_tables.size_notes(handshakes)
    if extensions or len(handshakes) <= _MOST_IN_DETAIL:
        print_tables(size_tables.messages_tables(handshakes, extensions))
    else:
        notes.append(f"With --json, the messages of all {len(handshakes)} handshakes are listed.")
    print_tables(size_tables.overview(handshakes, scenario.report.published))
    print_tables([size_tables.computing_table(points), size_tables.security_table(handshakes)])
    print_lines(notes)
