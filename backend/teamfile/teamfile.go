package teamfile

import (
	"context"
	"path/filepath"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/safefile"
)

// A File is a project's mcp.json, as one user has it.
type File struct {
	Sharing
	Home      string
	Workspace string
}

// A Finding is something in an entry that works only for this user.
type Finding struct {
	*problem.Problem
	Mended *jsonedit.Object // the entry as it would work for everyone, or nil if Pi allows no such form
}

// Check returns the findings for one entry, which are none unless the file is shared.
func (f File) Check(name string, entry *jsonedit.Object) (findings []Finding) {
	if !f.IsShared() {
		return nil
	}
	if pi.IsOverride(entry) {
		cause := problem.New(problem.TeamOverride,
			"%s, and it adjusts %s without defining it. For a teammate who has no such server, `pi mcp list` fails.",
			f.Reason(), name)
		return []Finding{{Problem: cause.Try("Define the server in this file, or %s.", f.waysToHide())}}
	}
	if paths := f.checkPaths(entry); paths.Problem != nil {
		findings = append(findings, paths)
	}
	for slot := range keychain.Commands(entry) {
		cause := problem.New(problem.TeamKeychain,
			"%s, and %s is read from your keychain. That needs Patchbay, at the same path, on each teammate's machine.",
			f.Reason(), slot.Key)
		findings = append(findings, Finding{Problem: cause.Try("Write ${NAME} instead, for each of you to set.")})
	}
	return findings
}

// Reason says why a shared file reaches others, as the start of a sentence.
func (s Sharing) Reason() string {
	switch s.Status {
	case Tracked:
		return "Git tracks .pi/mcp.json"
	case NotIgnored:
		return "Git does not ignore .pi/mcp.json"
	default:
		return ".pi/mcp.json is in a git checkout"
	}
}

func (s Sharing) waysToHide() string {
	if s.Status == Tracked {
		return "leave this change out of your commits"
	}
	return "keep the file to yourself by naming it in .git/info/exclude"
}

// Added returns the findings for one entry that it did not have before.
func (f File) Added(name string, before, after *jsonedit.Object) (added []Finding) {
	known := map[problem.Problem]bool{}
	if before != nil {
		for _, finding := range f.Check(name, before) {
			known[*finding.Problem] = true
		}
	}
	for _, finding := range f.Check(name, after) {
		if !known[*finding.Problem] {
			added = append(added, finding)
		}
	}
	return added
}

// Written returns what some writes add to shared files that works only for this user.
func Written(ctx context.Context, writes change.Receipt, home string, env proc.Env) (added []Finding) {
	for _, write := range writes {
		added = append(added, addedBy(ctx, write, home, env)...)
	}
	return added
}

// addedBy asks git only if the write would matter in a shared file.
func addedBy(ctx context.Context, write change.Write, home string, env proc.Env) []Finding {
	workspace := filepath.Dir(filepath.Dir(write.Path))
	if write.Path != pi.ProjectConfig(workspace) {
		return nil
	}
	_, before, _ := pi.ConfigFormat.Open(write.Before) // a file that does not parse has no entries
	_, after, _ := pi.ConfigFormat.Open(write.After)
	addedTo := func(file File) (added []Finding) {
		for name, entry := range after.Object("mcpServers").All() {
			old := before.Object("mcpServers").Object(name)
			added = append(added, file.Added(name, old, jsonedit.AsObject(entry))...)
		}
		return added
	}
	file := File{Home: home, Workspace: workspace}
	file.Sharing = Sharing{Status: Unknown, Checkout: checkoutOf(safefile.RealPath(write.Path))}
	if file.Checkout == "" || addedTo(file) == nil {
		return nil
	}
	file.Sharing = Ask(ctx, write.Path, env)
	return addedTo(file)
}
