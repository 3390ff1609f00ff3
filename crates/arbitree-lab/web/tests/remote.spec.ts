import { expect, test } from "./rig";
import { button, card } from "./samples";

const scout = {
  format: 1,
  inputs: { hp: "number" },
  motors: { speed: "number" },
  root: {
    type: "selector",
    reactive: true,
    children: [
      { type: "vote", name: "flee", while: "hp < 30", motors: { speed: -1 } },
      { type: "vote", name: "advance", motors: { speed: 1 } },
    ],
  },
};

test("a served agent shows in the debugger, with its timeline and why", async ({ page, lab }) => {
  lab.write("scout.json", JSON.stringify(scout));
  const agent = `${await lab.serve("scout.json")}/v1/agents/ranger`;
  await page.request.put(agent);
  for (const hp of [100, 80, 10]) {
    expect((await page.request.post(`${agent}/step`, { data: { dt: 0.1, inputs: { hp } } })).ok()).toBe(true);
  }
  await expect(page.getByTestId("tick")).toHaveText("3");
  await expect(card(page, "flee")).toHaveAttribute("data-status", "running");
  await button(page, "Why speed?").click();
  await expect(page.getByTestId("answer")).toContainText("flee");

  await lab.order({ do: "seek", tick: 2 });
  await expect(card(page, "advance")).toHaveAttribute("data-status", "running");
  await expect(page.getByTestId("answer")).toContainText("advance");
});
