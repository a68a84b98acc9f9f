import { symlinkSync } from "node:fs";
import { join } from "node:path";

/** An entry for the server in orders-server.cjs. */
export function ordersServer(box) {
  symlinkSync(join(import.meta.dirname, "orders-server.cjs"), box.path("code/shop/server.js"));
  return { command: "node", args: ["~/code/shop/server.js", "~"] };
}

/** Fills in and runs that server's first tool, on which the workbench is open. */
export async function placeAnOrder(app) {
  await app.fill("customer.email", "ada@example.com");
  await app.click("Add an item to items");
  await app.fill("items[0].sku", "mug");
  await app.fill("items[0].quantity", "2");
  await app.click("Run");
  await app.click("Run it anyway");
  await app.sees("ord_1042", "[aria-label=Result]");
}
