import type { Page } from "@playwright/test";
import { expect, test, type Lab } from "./rig";
import { button, card, tab } from "./samples";

const tank = (children: object[]) =>
  JSON.stringify({ format: 1, world: "tank", root: { type: "arbitrate", by: "subsumption", children } });

async function openContests(page: Page, lab: Lab) {
  const drowned = { type: "vote", name: "drowned", motors: { turret: 0 } };
  const asleep = { type: "sequence", if: "hp < 0", children: [{ type: "wait", name: "asleep" }] };
  lab.write("shooter.json", tank([{ type: "pure_fire" }, { type: "find_enemy" }, drowned, asleep]));
  lab.write("<b>.json", tank([{ type: "do_nothing" }]));
  lab.write("broken.json", tank([{ type: "pure_fier" }]));
  lab.write("pit.json", JSON.stringify({ format: 1, world: "tank", time_limit: 4, size: [20, 16], seats: [{}, {}] }));
  await lab.open("<b>.json", "target");
  await tab(page, "Contests").click();
  await choice(page, "Scenes", "pit.json").click();
}

const choice = (page: Page, group: string, name: string) =>
  page.getByRole("group", { name: group }).getByRole("button", { name });

test("a tournament ranks the folder, opens a match from its table, and shows coverage", async ({ page, lab }) => {
  await openContests(page, lab);
  await button(page, "Start").click();
  const standings = page.getByRole("table", { name: "Standings" }).getByRole("row");
  await expect(standings.nth(1)).toContainText(/shooter.*60–0–0/);
  await expect(standings.nth(2)).toContainText("<b>");
  await page.getByText("broken forfeited").click();
  await expect(page.getByText("did you mean `pure_fire`")).toBeVisible();

  await button(page, "shooter against target").click();
  const matches = page.getByRole("table", { name: "Matches" }).getByRole("row");
  await expect(matches).toHaveCount(20);
  await matches.filter({ hasText: "seed 3" }).first().getByRole("button", { name: "Watch" }).click();
  await expect(page.getByTestId("title")).toHaveText("pit.json · seed 3");

  await choice(page, "Coverage on the graph", "shooter.json").click();
  await expect(card(page, "drowned")).toContainText("never won a motor");
  await expect(card(page, "asleep")).toContainText("never ran");
  await expect(card(page, "find_enemy")).toContainText("ticks");
});

test("a comparison gives its verdict, and opens the seed where the new brain did worst", async ({ page, lab }) => {
  await openContests(page, lab);
  await button(page, "Compare two").click();
  await page.getByLabel("Old brain").selectOption("shooter.json");
  await choice(page, "Opponents", "rookie").click();
  await page.getByLabel("New brain").selectOption("target");
  await button(page, "Start").click();
  await expect(page.getByText("The new brain is worse")).toBeVisible();
  const worst = page.getByRole("table", { name: "Worst seeds" }).getByRole("row").first();
  const seed = /Seed (\d+)/.exec(await worst.innerText())?.[1];
  await worst.getByRole("button", { name: "Watch the new" }).click();
  await expect(page.getByTestId("title")).toHaveText(`pit.json · seed ${seed}`);

  await page.getByLabel("New brain").selectOption("broken.json");
  await button(page, "Start").click();
  await expect(page.getByRole("alert").filter({ hasText: "pure_fier" })).toBeVisible();
});

test("a long tournament can be stopped, and one that is too long is refused", async ({ page, lab }) => {
  await openContests(page, lab);
  await page.getByLabel("Seeds").fill("100000");
  await button(page, "Start").click();
  await expect(page.getByText("the lab keeps at most")).toBeVisible();
  await page.getByLabel("Seeds").fill("8000");
  await button(page, "Start").click();
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
});
