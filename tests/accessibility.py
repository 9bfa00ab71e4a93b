"""Checks a page with axe-core."""

from tests.command import PROJECT

AXE = PROJECT / "site_templates/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => {
    const rules = { "target-size": { enabled: true } };
    const options = { rules, iframes: false, preload: false, resultTypes: ["violations"] };
    const { violations } = await axe.run(options);
    return violations.map(({ id, nodes: [x] }) => `${id}: ${x.target} ${x.failureSummary}`);
}"""


def assert_accessible(page, scheme):
    page.emulate_media(color_scheme=scheme)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate(VIOLATIONS)
    assert not violations, violations
