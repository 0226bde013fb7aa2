"""Running a test in one browser only."""

import pytest

in_chromium_only = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
"""For a long test of what no browser does differently, and for what Playwright cannot do in Firefox: there a double
click arrives as two single ones, and a screenshot adds a style that the page's security policy forbids."""
