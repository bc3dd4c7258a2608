"""Tests on the emulated board. scripts/test-board builds what they need and runs them."""

import pytest

pytest.register_assert_rewrite("rig")


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    figures = [figure for report in terminalreporter.getreports("passed") for figure in report.user_properties]
    if figures:
        terminalreporter.section("figures")
    for name, value in sorted(figures):
        terminalreporter.line(f"{name}: {value}")
