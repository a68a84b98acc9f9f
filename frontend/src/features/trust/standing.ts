import { plan, view } from "@/backend";

/** How a workspace's trust stands: in words, and as the dialog's answer if one of those gives it. */
export interface Standing {
  text: string;
  answer?: view.TrustAnswer;
}

function savedStanding({ path, parent, folder, trusted }: view.Workspace, tidy: (path: string) => string): Standing {
  const state = trusted ? "Trusted" : "Not trusted";
  if (folder === path) {
    return { text: `${state}, by a saved decision.`, answer: trusted ? view.TrustAnswer.Trust : view.TrustAnswer.Deny };
  }
  const text = `${state}, by the decision saved for ${tidy(folder)}.`;
  return trusted && folder === parent ? { text, answer: view.TrustAnswer.TrustParent } : { text };
}

/** Returns the decision in force, or nothing while there is none. */
export function standingOf(workspace: view.Workspace, tidy: (path: string) => string): Standing | undefined {
  const state = workspace.trusted ? "Trusted" : "Not trusted";
  switch (workspace.basis) {
    case plan.Basis.Saved:
      return savedStanding(workspace, tidy);
    case plan.Basis.Window:
      return {
        text: `${state}, in this window only.`,
        answer: workspace.trusted ? view.TrustAnswer.TrustWindow : view.TrustAnswer.DenyWindow,
      };
    case plan.Basis.Default:
      return { text: `${state}, by defaultProjectTrust in Pi's settings.` };
    case plan.Basis.Unreadable:
      return { text: "Not trusted, because Pi's trust.json cannot be read." };
    default:
      return undefined;
  }
}
