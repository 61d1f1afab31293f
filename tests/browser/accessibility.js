// axe-core, with all of its default rules.
const axe = require("axe-core");
const { assert, pageTest } = require("./support.js");

for (const [colorScheme, width] of [["light", 1280], ["dark", 375]]) {
  const options = { site: "example", colorScheme, width };
  pageTest(`axe-core finds no violation in ${colorScheme}, at ${width} px`, options, async (page) => {
    await page.getByLabel("Pick out").selectOption("wren");
    await page.locator("summary").first().click();
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)), []);
    assert.ok(passes.some(({ id }) => id === "color-contrast"));
  });
}
