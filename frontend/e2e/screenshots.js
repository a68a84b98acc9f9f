// Regenerates the pictures in docs/images from the real window. Given a folder, it
// saves every view there instead, in both themes and at both sizes, for review.
import { join } from "node:path";
import { ROOT, Sandbox } from "./support/sandbox.js";
import { furnish, tour } from "./support/tour.js";
import { Window } from "./support/window.js";

const IN_DOCS = {
  tools: "light",
  servers: "dark",
  context: "light",
  usage: "light",
  import: "light",
  workbench: "dark",
  trust: "light",
};
const reviewFolder = process.argv[2];

for (const [width, height] of reviewFolder
  ? [
      [1440, 900],
      [760, 520],
    ]
  : [[1280, 800]]) {
  const box = new Sandbox();
  try {
    await furnish(box);
    const app = await Window.open(box);
    await app.resize(width, height);
    await tour(app, async (name) => {
      await app.driver.actions().move({ x: 1, y: 1 }).perform(); // so that nothing is drawn as hovered
      if (!reviewFolder && IN_DOCS[name]) await app.run(() => document.activeElement.blur());
      for (const theme of reviewFolder ? ["light", "dark"] : [IN_DOCS[name]].filter(Boolean)) {
        await app.theme(theme);
        await app.screenshot(
          reviewFolder ? join(reviewFolder, `${name}-${width}-${theme}.png`) : join(ROOT, `docs/images/${name}.png`),
        );
      }
    });
  } finally {
    await box.close();
  }
}
