import axe from "axe-core";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

function violations(tags, done) {
  window.axe.run({ runOnly: tags, resultTypes: ["violations"] }).then(
    (results) =>
      done(
        results.violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`),
        ),
      ),
    (error) => done([String(error)]),
  );
}

// Controls that stick out sideways, and areas that scroll sideways. The projects grid is meant to.
function clipped() {
  const sticksOut = (control) => control.getBoundingClientRect().right > innerWidth + 1 && !control.closest("table");
  const scrolls = (area) => area.scrollWidth > area.clientWidth + 1;
  const found = [
    ...[...document.querySelectorAll("button, input, select, dialog")].filter(sticksOut),
    ...[...document.querySelectorAll("main, aside, section, header, footer, article, .toolbar")].filter(scrolls),
    ...[...document.querySelectorAll("dialog")].filter((dialog) => dialog.getBoundingClientRect().bottom > innerHeight),
  ];
  return found.map((element) => `clipped: ${element.outerHTML.slice(0, 160)}`);
}

/** Returns a function that adds to faults whatever breaks WCAG 2.2 AA, or clips, in the view on show. */
export async function inspector(app, faults) {
  await app.driver.executeScript(axe.source);
  return async (name) => {
    const found = [...(await app.driver.executeAsyncScript(violations, WCAG_22_AA)), ...(await app.run(clipped))];
    faults.push(...found.map((fault) => `${name}: ${fault}`));
  };
}
