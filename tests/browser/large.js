// A run of 50,000 tests, and one whose every name is markup.
const { addressOf, assert, column, pageTest } = require("./support.js");

const markup = "</script><img src=x onerror=alert(1)>";

pageTest("a large run leads with its failures, and search finds its last test", { site: "large" }, async (page) => {
  const table = page.locator("#table-results");
  assert.match(await page.locator(".headlines li").first().innerText(), /\b50\s+failed/);
  assert.deepEqual(new Set(await column(table, 2)), new Set(["fail"]));
  assert.ok((await table.locator("tbody tr").first().boundingBox()).y < 800);
  await table.getByRole("searchbox").fill("case_49999");
  await table.getByText("1 of 1 rows that match, among 50,000").waitFor();
  assert.deepEqual(await column(table, 1), ["case_49999"]);

  await page.goto(`${addressOf("large")}?results.sort=-time&results.category=suite_7`);
  await table.getByText("12 of 500 rows").waitFor();
  assert.equal((await column(table, 1))[0], "case_3999");
});

pageTest("markup in names stays text", { site: "markup", bypassCSP: true }, async (page) => {
  const table = page.locator("#table-results");
  assert.equal(await page.title(), markup);
  await page.locator("#chart-live .wide [data-status]").first().click();
  assert.ok((await page.locator("#chart-live .tip").innerText()).includes(markup));
  assert.ok((await page.getByLabel("Pick out").inputValue()).includes(markup));
  // The first row is in the page, and the last in the rest that it loads.
  for (const name of [`${markup} first`, `${markup} last`]) {
    await table.getByRole("searchbox").fill(name);
    await table.locator("summary", { hasText: name }).first().click();
    assert.equal(await table.locator("pre").first().innerText(), markup);
  }
  const query = new URLSearchParams({ subject: markup, "results.status": markup, "results.sort": markup });
  assert.equal(await page.locator("img").count(), 0);
  await page.goto(`${addressOf("markup")}?${query}#${markup}`);
  await table.getByText("No row matches.").waitFor();
  assert.equal(await page.locator("img").count(), 0);
});
