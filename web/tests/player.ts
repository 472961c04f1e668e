import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { setTimeout } from "node:timers/promises";
import { serveSite, type Site } from "./site";

/** Uses the page as a player does: by the names of things. */
export class Player {
  readonly status: Locator;
  readonly alert: Locator;
  taps = 0;
  private last?: { x: number; y: number; once: boolean; at: number };

  constructor(
    readonly page: Page,
    readonly site: Site,
    private readonly touch: boolean,
  ) {
    this.status = page.getByRole("status");
    this.alert = page.getByRole("alert");
  }

  async open(fragment = "") {
    await this.page.goto(`${this.site.url}index.html#${fragment}`);
    await this.loaded();
  }

  async loaded() {
    await expect(this.page.getByRole("navigation")).toBeVisible();
    await expect(this.page.locator("main")).not.toHaveAttribute("data-loading");
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  /** Another tab of the same browser, at an address or else at the plain one. */
  async newTab(url = this.site.url) {
    const other = new Player(await this.page.context().newPage(), this.site, this.touch);
    await other.page.goto(url);
    await other.loaded();
    return other;
  }

  /** A part of the address. */
  part(key: string) {
    return new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get(key);
  }

  /** Waits for parts of the address; `null` is a part that is absent. */
  async holds(parts: Record<string, string | null>) {
    await expect.poll(() => Object.fromEntries(Object.keys(parts).map((key) => [key, this.part(key)]))).toEqual(parts);
  }

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  cell = (row: number, column: number) => this.button(new RegExp(`^Row ${row}, column ${column}:`));
  push = (name: string | RegExp) => this.tap(this.button(name));
  follow = (name: string | RegExp) => this.tap(this.page.getByRole("link", { name }).first());
  choose = (name: string) => this.tap(this.page.getByRole("radio", { name, exact: true }));
  tick = (name: string) => this.tap(this.page.getByRole("checkbox", { name, exact: true }));
  says = (text: string | RegExp) => expect(this.status).toContainText(text);

  edit = () => this.choose("Edit");
  fill = (name: RegExp, text: string) => this.page.getByRole("textbox", { name }).fill(text);
  /** A move, whatever mark it has. */
  press = (way: string) => this.push(new RegExp(`^${way}($|;)`));

  /** The names of the buttons that match, less their marks. */
  names = (pattern: RegExp) =>
    this.button(pattern).evaluateAll((buttons) => buttons.map((button) => button.ariaLabel?.split(";")[0]));

  async type(name: string, value: number | string) {
    await this.page.getByRole("spinbutton", { name, exact: true }).fill(String(value));
    await this.page.keyboard.press("Enter");
  }

  async save(name: string) {
    await expect(this.status).not.toContainText("Solving"); // an answer's list of steps moves what is below it
    await this.push(/^(Save by name|Saved)$/);
    await this.fill(/^Name/, name);
    await this.push("Save it");
  }

  /** Saves the puzzle as a file in the test's folder, and gives its path. */
  async saveFile() {
    const download = this.page.waitForEvent("download");
    await this.push("Save as a file");
    const file = base.info().outputPath((await download).suggestedFilename());
    await (await download).saveAs(file);
    return file;
  }

  /** A deliberate tap: one that comes soon after a tap in the same place would be taken for half of a double tap. */
  async tap(target: Locator) {
    const { x, y, once } = await this.aim(target);
    const { last } = this;
    if (last?.once && Math.hypot(x - last.x, y - last.y) < 40) await setTimeout(last.at + 420 - Date.now());
    await this.untilClicked(() => (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y)));
    this.last = { x, y, once, at: Date.now() };
    this.taps++;
  }

  /** A second tap on the same spot, whatever is there by then. The two bear their own times, as a busy machine lags. */
  async tapTwice(target: Locator) {
    const { x, y } = await this.aim(target);
    await setTimeout(420);
    const input = await this.page.context().newCDPSession(this.page);
    const first = Date.now() / 1000;
    for (const timestamp of [first, first + 0.02])
      await this.untilClicked(async () => {
        if (this.touch) {
          await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp });
          await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
        } else {
          for (const type of ["mousePressed", "mouseReleased"] as const)
            await input.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1, timestamp });
        }
      });
    this.last = { x, y, once: true, at: Date.now() };
  }

  /** A touch becomes a click some time after it is sent, so this waits for the click and for what it draws. */
  private async untilClicked(send: () => Promise<void>) {
    const watch = await this.page.evaluateHandle(() => ({
      drawn: new Promise((resolve) => {
        addEventListener("click", () => window.setTimeout(resolve), { capture: true, once: true });
      }),
    }));
    await send();
    await watch.evaluate(({ drawn }) => drawn);
  }

  /** Where the target is, once it is in sight, can be used and has nothing over it. */
  private async aim(target: Locator) {
    const find = () =>
      target.evaluate((element) => {
        element.scrollIntoView({ block: "nearest", inline: "nearest" });
        const box = element.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        const ready = element.contains(document.elementFromPoint(x, y)) && element.ariaDisabled !== "true";
        return { x, y, ready, once: element.closest("a, [data-once]") !== null };
      });
    for (let tries = 0; tries < 400; tries++) {
      const spot = await find();
      if (spot.ready) return spot;
      await setTimeout(50);
    }
    throw new Error(`${target.toString()} cannot be tapped`);
  }

  /** Taps it, and fails if it is then anywhere else on the screen. */
  async tapInPlace(target: Locator) {
    await this.aim(target);
    const [box, address] = [await target.boundingBox(), this.page.url()];
    await this.tap(target);
    await expect(this.page).not.toHaveURL(address);
    expect(await target.boundingBox()).toEqual(box);
  }

  async paste(text: string) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.push("Paste");
    await this.page.getByRole("textbox").fill(text);
    await this.push("Use this board");
  }

  async openFile(buffer: Buffer, button = "Open a file") {
    const chooser = this.page.waitForEvent("filechooser");
    await this.push(button);
    await (await chooser).setFiles({ name: "rules.toml", mimeType: "text/plain", buffer });
  }

  /** Audits what is on the screen, and leaves a picture of it in build/web-tests. */
  async look(name: string) {
    await this.page.screenshot({ path: base.info().outputPath(`${name}.png`), fullPage: true });
    const { violations } = await new AxeBuilder({ page: this.page })
      .options({ resultTypes: ["violations"] })
      .setLegacyMode()
      .analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`)).toEqual([]);
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(this.page.viewportSize()?.width ?? 0);
  }
}

/** Any test fails if the page throws, or asks another site for anything. */
export const test = base.extend<{ player: Player }>({
  player: async ({ page, hasTouch }, provide) => {
    const site = await serveSite();
    const faults: string[] = [];
    page.context().on("weberror", (fault) => faults.push(fault.error().message));
    page.context().on("request", (request) => {
      if (!request.url().startsWith(site.url) && !request.url().startsWith("blob:"))
        faults.push(`asked for ${request.url()}`);
    });
    await provide(new Player(page, site, hasTouch));
    site.close();
    expect(faults).toEqual([]);
  },
});
