"""Results are reported by the command that made them."""

from nbsim.report.run_report import RunReport
from nbsim.study.results import Results, analysis_of


def report_of(results: Results) -> RunReport:
    match analysis_of(results).manifest.command:
        case "advise":
            from nbsim.report.advice.report import AdviceReport

            return AdviceReport(results)
        case "capacity":
            from nbsim.report.capacity_report import CapacityReport

            return CapacityReport(results)
        case "emulate":
            from nbsim.report.emulation_report import EmulationReport

            return EmulationReport(results)
    return RunReport(results)
