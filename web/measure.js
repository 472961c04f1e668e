// For bench/web_rows.py. Opens each address in a new Chromium profile, waits for the proof and the offline copy, and
// solves it again. Prints the verdict, and the seconds that the worker spent in the core each time.
/* global console, process, performance, navigator */
import { chromium } from "@playwright/test";

const [executablePath, ...addresses] = process.argv.slice(2);
const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const browser = await chromium.launch({ executablePath, args });
for (const address of addresses) {
  const page = await browser.newPage();
  await page.goto(address);
  const status = page.locator("[role=status]", { hasText: /Proved/ });
  const verdict = await status.innerText({ timeout: 120_000 });
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  const measure = () => page.workers()[0].evaluate(() => performance.getEntriesByName("solve").at(-1).toJSON());
  const before = await measure();
  // The second time, drawing 3,721 cells must not compete for the processor.
  await page.addStyleTag({ content: ".board { display: none }" });
  await page.waitForTimeout(1000);
  // Naming the default puzzle makes a new request of the same board.
  await page.goto(`${address}&puzzle=lights-out`);
  let after;
  while ((after = await measure()).startTime === before.startTime) await page.waitForTimeout(500);
  const [first, second] = [before, after].map(({ duration }) => duration / 1000);
  console.log(JSON.stringify({ verdict, first, second }));
  await page.close();
}
await browser.close();
