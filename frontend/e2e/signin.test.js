import { card, expect, Key, test, until } from "./support/test.js";

const lastOpened = (box, count) => until("the browser", () => box.text("opened")?.split("\n")[count - 1]);

/** Answers the sample consent page, and returns where the browser would go next. */
async function answer(link, allow) {
  const response = await fetch(link, { method: "POST", body: new URLSearchParams({ allow }), redirect: "manual" });
  return response.headers.get("location");
}

test("signing in and out in the window, with no token ever shown", async ({ box, open }) => {
  const app = await open({ args: ["demo"] });
  await app.reaches("issues", "needs-auth");
  expect(box.text("opened")).toBeUndefined();

  await app.click("Sign in", card("issues"));
  await app.sees("issues:write", "dialog");
  await app.sees("127.0.0.1:", "dialog");
  expect(await (await fetch(await answer(await lastOpened(box, 1), "no"))).text()).toContain("Not signed in");
  await app.sees("Access was denied", "dialog");

  await app.click("Try again");
  const redirected = await answer(await lastOpened(box, 2), "yes");
  await app.fill("Redirect URL", redirected.replace("state=", "state=x"));
  await app.click("Finish");
  await app.sees("belongs to another sign-in", "dialog");
  await app.fill("Redirect URL", redirected);
  await app.click("Finish");
  await app.reaches("issues", "connected");
  await app.sees("signed in", card("issues"));
  await app.click("issues");
  await app.sees("issues:read, issues:write · renews", "aside");
  await app.click("Close details");

  const everything = await app.driver.executeAsyncScript(async (done) => {
    const { Feed, Servers } = window.go.panel;
    done(
      await Promise.all([Feed.Next(0), Servers.Log("global:issues", 0), Servers.Details("global:issues", "project")]),
    );
  });
  const store = box.json(everything[0].changed[0].source.replace("mcp.json", "mcp-auth.json"));
  const { access_token, refresh_token } = Object.values(store)[0].tokens;
  expect(JSON.stringify(everything)).not.toMatch(new RegExp(`${access_token}|${refresh_token}`));

  await app.menu("issues", "Rename");
  await app.sees("Its sign-in moves", "dialog");
  await app.fill("Name", "tracker");
  await app.click("Rename");
  await app.reaches("tracker", "connected");
  await app.menu("tracker", "Duplicate");
  await app.reaches("tracker-copy", "needs-auth");
  await app.menu("tracker", "Edit");
  const url = await app.value("URL");
  await app.fill("URL", `${url}?moved`);
  await app.sees("The sign-in belongs to the old URL", "dialog");
  await app.click("Save");
  await app.reaches("tracker", "needs-auth");
  await app.menu("tracker", "Remove");
  await app.sees("Also delete its earlier sign-in at 127.0.0.1", "dialog");
  await app.click("Cancel");
  await app.click("Problems");
  await app.sees("No server uses the stored sign-in for tracker");
  await app.click("Servers");
  await app.press(Key.CONTROL, "z");
  await app.reaches("tracker", "connected");

  await app.menu("tracker", "Sign out");
  await app.reaches("tracker", "needs-auth");

  await app.sees("Signed out of tracker", ".toast");
  await app.press(Key.CONTROL, "z");
  await app.sees("This cannot be undone: Signed out of tracker", ".toast");
  await app.click("Recent changes", ".toast");
  await app.click("Undo: Duplicated tracker as tracker-copy.");
  await app.loses(card("tracker-copy"));
});
