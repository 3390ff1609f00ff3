// Keys and clicks do what the user meant.

import { expect, test } from "./editor-rig";
import { button, guard, overhear, tab } from "./samples";

test("the driving keys work after a click on the timeline, and Drive puts the tool away", async ({ page, lab }) => {
  const heard = await overhear(page);
  await lab.open("target", "target", "--time-limit", "3600");
  await button(page, "Draw walls").click();
  await button(page, "Drive").click();
  await expect(page.getByText("mouse aims")).toBeVisible();
  await expect(button(page, "Pick agents")).toHaveAttribute("aria-pressed", "true");

  const timeline = page.getByRole("slider", { name: "Timeline" });
  await lab.order({ do: "step" });
  await timeline.click({ position: { x: (await timeline.boundingBox()).width - 2, y: 9 } });
  await page.keyboard.down("ArrowRight");
  await expect(page.getByTestId("motor-turn")).toHaveText("1");
  await page.keyboard.up("ArrowRight");
  expect(heard.stage.driver).toBe(0);
});

test("after a memory's box is ticked, Space plays", async ({ page, lab }) => {
  lab.write("guard.json", guard);
  await lab.open("guard.json");
  await tab(page, "Memory").click();
  const armed = page.getByRole("checkbox", { name: "armed" });
  await armed.click();
  await expect(armed).toBeChecked();
  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
  await expect(armed).toBeChecked();
});

test("a time limit does not carry over to another scene", async ({ page, lab }) => {
  await lab.open("--time-limit", "500");
  await button(page, "New match").click();
  await expect(page.getByLabel("Time limit")).toHaveValue("500");
  await button(page, "hunt").click();
  await expect(page.getByLabel("Time limit")).toHaveValue("");
});

test("Unwrap keeps a guard, and a machine made by Wrap takes a dragged transition as typed", async ({
  page,
  lab,
  editor,
}) => {
  const root = { type: "forever", while: "time < 9", child: { type: "wait" } };
  lab.write("a.json", JSON.stringify({ format: 1, root }));
  await editor.open("a.json");
  await editor.select("/root");
  await page.keyboard.press("u");
  await page.keyboard.press("w");
  await editor.pick("machine");
  await editor.card("/root/states/").click();
  await editor.answer("done");
  await expect(editor.card("/root/states/done")).toHaveAttribute("data-selected");
  await editor.drag(editor.card("/root/states/main").locator(".card-knob"), editor.card("/root/states/done"));
  await expect(editor.card("/root/states/main/transitions/0")).toHaveAttribute("data-selected");
  await editor.fill("if", "time > 1");
  const main = { do: { type: "wait", while: "time < 9" }, transitions: [{ to: "done", if: "time > 1" }] };
  await editor.expectSaved("a.json", {
    format: 1,
    root: { type: "machine", start: "main", states: { main, done: {} } },
  });
});
