"""Results are reported by the command that made them."""

from nbsim.report.advice_report import AdviceReport
from nbsim.report.capacity_report import CapacityReport
from nbsim.report.run_report import RunReport
from nbsim.study.results import Results, manifest_of


def report_of(results: Results) -> RunReport:
    manifest = manifest_of(results)
    if manifest.advice:
        return AdviceReport(results)
    return CapacityReport(results) if manifest.capacity else RunReport(results)
