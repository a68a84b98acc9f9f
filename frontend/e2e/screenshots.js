// Regenerates the pictures in docs/images from the real window. Given a folder, it
// saves every view there instead, in both themes and at both sizes, for review.
import { join } from "node:path";
import { furnishForGuide, guide } from "./support/guide.js";
import { startKeyring } from "./support/keyring.js";
import { ROOT, Sandbox } from "./support/sandbox.js";
import { furnish, tour } from "./support/tour.js";
import { Window } from "./support/window.js";

/** The theme of each picture that the docs show. */
const IN_DOCS = {
  tools: "light",
  servers: "dark",
  context: "light",
  usage: "light",
  import: "light",
  projects: "light",
  catalog: "dark",
  problems: "light",
  workbench: "dark",
  trust: "light",
  "guide-import": "light",
  "guide-mend": "light",
  "guide-hide": "light",
  "guide-key": "light",
  "guide-pin": "light",
};
const WALKS = [
  { prepare: furnish, walk: tour, sizeInDocs: [1280, 800] },
  { prepare: furnishForGuide, walk: guide, sizeInDocs: [1280, 640] },
];
const REVIEW_SIZES = [
  [1440, 900],
  [760, 520],
];
const reviewFolder = process.argv[2];

async function saveForDocs(app, name) {
  if (!IN_DOCS[name]) return;
  await app.run(() => document.querySelector(":focus:not([role=menu], [role=menu] *)")?.blur());
  await app.theme(IN_DOCS[name]);
  await app.screenshot(join(ROOT, `docs/images/${name}.png`));
}

async function saveForReview(app, name) {
  for (const theme of ["light", "dark"]) {
    await app.theme(theme);
    await app.screenshot(join(reviewFolder, `${name}-${theme}.png`));
  }
}

for (const { prepare, walk, sizeInDocs } of WALKS) {
  for (const [width, height] of reviewFolder ? REVIEW_SIZES : [sizeInDocs]) {
    const box = new Sandbox();
    try {
      await startKeyring(box);
      await prepare(box);
      const app = await Window.open(box);
      await app.resize(width, height);
      await walk(app, async (name) => {
        await app.driver.actions().move({ x: 1, y: 1 }).perform(); // so that nothing is drawn as hovered
        await (reviewFolder ? saveForReview(app, `${name}-${width}`) : saveForDocs(app, name));
      });
    } finally {
      await box.close();
    }
  }
}
