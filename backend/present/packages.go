package present

import (
	"fmt"
	"strings"

	"patchbay/backend/conn"
	"patchbay/backend/launcher"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// PackageOf returns the package that a server runs, or why it cannot be pinned.
func PackageOf(server plan.Server) (launcher.Package, *problem.Problem) {
	switch {
	case server.Scope == plan.Extension:
		return launcher.Package{}, problem.New(problem.CannotPin, "It comes from an extension, and is in no file.")
	case server.Fault != nil || server.LastGood:
		return launcher.Package{}, problem.New(problem.CannotPin, "Pi does not load its entry.").Try("Mend that first.")
	}
	return launcher.Read(server.Launch)
}

// PinsByInstall reports whether pinning installs a server. A project's entry must work on other machines,
// and uvx keeps its own installs, so those get only a version.
func PinsByInstall(server plan.Server, pkg launcher.Package) bool {
	return server.Scope == plan.Global && pkg.Runner == view.NPX
}

// CanPin reports whether pinning would change a server.
func CanPin(server plan.Server, pkg launcher.Package) bool {
	return pkg.Pinning == view.Floating || (pkg.Pinning == view.Exact && PinsByInstall(server, pkg))
}

// addPackage gives a card its package or host, its start time, and the actions on its package.
func (s Screen) addPackage(card *view.Card, server *status.Server) {
	if server.IsConnected() {
		card.StartMs = max(1, server.Status.Info.StartTime.Milliseconds())
	}
	pkg, whyNot := PackageOf(server.Server)
	if whyNot != nil {
		card.WhyNoPin = s.Mask.Text(whyNot.Error())
		return
	}
	card.Package = &view.ServerPackage{
		Name:     s.Mask.Text(pkg.Name),
		Version:  pkg.Version(),
		Runner:   pkg.Runner,
		Pinning:  pkg.Pinning,
		IsPinned: !CanPin(server.Server, pkg),
	}
	mayRun := server.Barrier == view.NoHold
	allow := func(action view.Action, isAllowed bool) {
		if isAllowed {
			card.Actions = append(card.Actions, action)
		}
	}
	allow(view.ActionPin, mayRun && CanPin(server.Server, pkg))
	allow(view.ActionUnpin, pkg.Pinning != view.Floating)
	allow(view.ActionUpdate, mayRun && pkg.Pinning != view.Floating)
	allow(view.ActionReinstall, mayRun && pkg.Pinning == view.Installed && card.State != view.Connected)
	if card.State == view.Failed && needsReinstall(server) {
		card.NextStep = view.ActionReinstall
	}
}

// needsReinstall reports whether a pinned server's install is missing, or may be damaged since it exits at its start.
func needsReinstall(server *status.Server) bool {
	if server.Status.State != conn.Failed {
		return false
	}
	pkg, _ := PackageOf(server.Server)
	code := server.Status.Problem.Code
	return pkg.Pinning == view.Installed && (code == problem.InstallMissing || code == problem.Exited)
}

// failureOf returns the problem of a server's connection, if any, with the remedy for a damaged install.
func failureOf(server *status.Server) *problem.Problem {
	failure := server.Status.Problem
	if !needsReinstall(server) || failure.Code != problem.Exited {
		return failure
	}
	const remedy = "Its install may be damaged. Reinstall it, or run: patchbay pin %s"
	return failure.Try("%s", strings.TrimSpace(failure.Remedy+" "+fmt.Sprintf(remedy, server.Name)))
}
