package cli

import (
	"cmp"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/entryform"
	"patchbay/backend/plan"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

func printSources(cmd *cobra.Command, sources []view.Source, asJSON bool) error {
	if asJSON {
		return printJSON(cmd, sources)
	}
	if len(sources) == 0 {
		say(cmd.OutOrStdout(), "No other client's servers were found in the usual places.")
	}
	for _, source := range sources {
		summary := cmp.Or(source.Fault, words.Counted(source.Servers, "server"))
		if source.Servers < 0 {
			summary = "not read, as the project is not trusted"
		}
		say(cmd.OutOrStdout(), "%s: %s (%s)", source.Client, source.Path, summary)
	}
	return nil
}

func printPreview(out io.Writer, preview view.ImportPreview) {
	counts := map[string]int{}
	for _, item := range preview.Servers {
		counts[item.Source]++
	}
	source := ""
	for _, item := range preview.Servers {
		if item.Source != source {
			source = item.Source
			into := ""
			if preview.Source == "" && item.Scope == plan.Project {
				into = ", into the project"
			}
			say(out, "%s in %s (%s)%s", words.Counted(counts[source], "server"), source, item.Client, into)
		}
		printItem(out, item)
	}
	if preview.Diff != "" {
		say(out, "%s", strings.TrimSpace(preview.Diff))
	}
	for _, warning := range preview.Warnings {
		say(out, "warning: %s", warning)
	}
	if preview.LeavesProject {
		say(out, "To import it into the project, add -l.")
	}
}

func printItem(out io.Writer, item view.ImportItem) {
	say(out, "%s: %s", item.Name, fateOf(item))
	list := func(label string, notes []string) {
		for _, note := range notes {
			say(out, "  %s: %s", label, note)
		}
	}
	if item.Target != "" {
		say(out, "  %s", item.Target)
	}
	list("converted", item.Converted)
	list("not carried", item.Dropped)
	list("warning", item.Warnings)
	for _, offer := range item.Offers {
		if item.Offer == offer.Kind {
			say(out, "  converted: %s", offer.Detail)
		} else if item.Offer == view.NoOffer && item.Status != view.ImportPresent {
			say(out, "  --offer %s=%s: %s", entryform.ShellWord(item.Key), offer.Kind, offer.Detail)
		}
	}
	if item.Differences != nil && item.Action != view.DoRename {
		say(out, "  yours differs in %s", strings.Join(item.Differences, ", "))
	}
	if item.Diff != "" && item.Action == view.DoSkip {
		say(out, "  --replace %s would change it so:", entryform.ShellWord(item.Key))
	}
	for line := range strings.Lines(item.Diff) {
		if !strings.HasPrefix(line, "@@") {
			say(out, "    %s", strings.TrimSuffix(line, "\n"))
		}
	}
}

// fateOf says in a few words what becomes of a server.
func fateOf(item view.ImportItem) string {
	switch {
	case item.Action == view.DoRename && item.Name == item.Key:
		return "imported beside " + item.Match
	case item.Action == view.DoRename:
		return "renamed from " + item.Key
	case item.Action == view.DoReplace:
		return "replaces yours"
	case item.Status == view.ImportPresent && item.Match != item.Name:
		return "already there, as " + item.Match
	case item.Status == view.ImportPresent:
		return "already there"
	case item.Status == view.ImportClash:
		return "name taken, skipped"
	case item.Status == view.ImportNeedsInput:
		return "skipped; import it in the window, which asks for " + strings.Join(item.Questions, ", ")
	case item.Status == view.ImportUnusable:
		return "skipped. " + item.Reason
	case item.Action == view.DoSkip:
		return "skipped"
	case item.Status == view.ImportMigration:
		return "to migrate"
	}
	return "new"
}
