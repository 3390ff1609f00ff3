import type { Page } from "@playwright/test";
import { expect, test } from "./editor-rig";

const PACIFIST = `{
  "format": 1,
  "world": "tank",
  "root": { "type": "vote", "motors": { "turret": 0.5, "fire": false } }
}
`;

/** Drags along the timeline, between two parts of its length. */
async function dragTimeline(page: Page, from: number, to: number) {
  const box = await page.getByRole("slider", { name: "Timeline" }).boundingBox();
  if (!box) throw new Error("the timeline is not in view");
  await page.mouse.move(box.x + box.width * from, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * to, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
}

test("rewinding, editing and playing on gives another outcome", async ({ page, lab, editor }) => {
  lab.write("mine.json", PACIFIST);
  await editor.open(undefined, "mine.json", "target");
});
