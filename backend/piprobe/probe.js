// Loaded into Pi for a moment, to report what the user's extensions have registered.
import { writeFileSync } from "node:fs";

export default function (pi) {
  // Other extensions may register in their own handlers, so the last report is the fullest.
  for (const event of ["session_start", "session_shutdown"]) {
    pi.on(event, () => {
      const command = pi.getCommands().find(({ name }) => name === "mcp");
      const replacedBy = command && (command.sourceInfo?.path ?? "an extension");
      const report = { servers: pi.getMcpServers(), replacedBy };
      writeFileSync(new URL("report.json", import.meta.url), JSON.stringify(report));
    });
  }
}
