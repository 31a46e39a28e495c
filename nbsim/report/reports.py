"""Results are reported by the command that made them."""

from nbsim.report.advice.report import AdviceReport
from nbsim.report.capacity_report import CapacityReport
from nbsim.report.emulation_report import EmulationReport
from nbsim.report.run_report import RunReport
from nbsim.study.results import Results, analysis_of


def report_of(results: Results) -> RunReport:
    kinds = {"advise": AdviceReport, "capacity": CapacityReport, "emulate": EmulationReport}
    return kinds.get(analysis_of(results).manifest.command, RunReport)(results)
