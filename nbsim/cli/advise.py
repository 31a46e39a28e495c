"""nbsim advise"""

import click

from nbsim.cli.flags import Flags, scenario_flags
from nbsim.cli.run import carry_out
from nbsim.study.advice.objectives import OBJECTIVES
from nbsim.study.advice.prepare import prepare_advice


@click.command("advise")
@scenario_flags
@click.option(
    "--objective",
    default="time",
    metavar="NAME",
    help=f"What to rank by: {', '.join(OBJECTIVES)}. By default, time.",
)
def command(flags: Flags, objective: str) -> None:
    """Rank SCENARIO's cases and sweep against its limits, on the same seeds.

    Without cases or a sweep, it tries key exchanges, chains, caching, resumption, TLS, DTLS,
    Connection IDs and EDHOC, and keeps whichever of these the scenario sets. A design passes only
    under all of the scenario's `conditions`. Without those, the winner is also tried on real
    networks. The status is 1 if no candidate passes.
    """
    scenario = flags.load()
    carry_out(flags, lambda options: prepare_advice(scenario, objective, options.notify))
