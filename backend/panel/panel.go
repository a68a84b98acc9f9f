// Package panel puts the features together over one live core. The window binds its facets, and the commands
// call the same ones. A facet holds only what it uses and has no rules: those are in the packages below.
package panel

import (
	"patchbay/backend/catalog"
	"patchbay/backend/editor"
	"patchbay/backend/importer"
	"patchbay/backend/imports"
	"patchbay/backend/installs"
	"patchbay/backend/keys"
	"patchbay/backend/live"
	"patchbay/backend/pin"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/runner"
	"patchbay/backend/signin"
	"patchbay/backend/store"
	"patchbay/backend/usage"
)

// Options say what a panel opens.
type Options = live.Options

// A Panel is the features behind one window or one command.
type Panel struct {
	Feed        *Feed
	Servers     *Servers
	Workspaces  *Workspaces
	Projects    *Projects
	Context     *Context
	Preferences *Preferences
	Doctor      *Doctor
	Catalog     *catalog.Catalog
	Editor      *editor.Editor
	Imports     *imports.Imports
	Keys        *keys.Keys
	Runner      *runner.Runner
	SignIns     *signin.SignIns
	Usage       *usage.Usage
	Pins        *pin.Pins
	Costs       *pin.Costs

	core    *live.Core
	store   store.Store
	screens screens
	keeper  *installs.Keeper
}

// Open reads the files. It starts nothing and writes nothing.
func Open(options Options) (*Panel, error) {
	core, err := live.Open(options)
	if err != nil {
		return nil, err
	}
	board, connections, files := core.Board, core.Connections, core.Files
	mask := present.Mask{Secrets: core.Secrets}
	vault := keys.NewVault(keys.Needs{
		Store:     options.Keychain,
		Backups:   options.Store.Backups(),
		Env:       core.Host.Env,
		Snapshot:  board.Snapshot,
		Plans:     files.Plans,
		Apply:     files.Apply,
		Reconnect: connections.Reconnect,
		Mask:      mask,
	})
	screens := screens{board: board, host: core.Host, mask: mask, vault: vault}
	machine := func(current *plan.Plan) importer.Machine {
		return imports.MachineOf(current, core.Host.Env(), options.Store.Backups())
	}

	p := &Panel{core: core, store: options.Store, screens: screens}
	p.Editor = editor.New(editor.Needs{
		Tasks:   core.Tasks,
		Plan:    board.Plan,
		Env:     core.Host.Env,
		Machine: machine,
		Vault:   vault,
		Try:     connections.Try,
		Mask:    mask,
	})
	p.Imports = imports.New(imports.Needs{
		Snapshot:      board.Snapshot,
		Reread:        files.Reread,
		Env:           core.Host.Env,
		Machine:       machine,
		Vault:         vault,
		AskExtensions: core.Extensions.EnsureAsked,
		Mask:          mask,
	})
	p.SignIns = signin.New(signin.Needs{
		Tasks:       core.Tasks,
		Spec:        connections.Spec,
		Reread:      files.Reread,
		Exclusively: files.Exclusively,
		Show:        board.Show,
		Mask:        mask,
		Note:        files.NotePermanent,
	})
	p.Keys = keys.New(vault)
	p.Runner = runner.New(board, connections, core.Tasks, mask)
	p.openPins(options.Window)
	p.Usage = newUsage(core, screens)
	p.Feed = &Feed{screens: screens, files: files, connections: connections, extensions: core.Extensions, pins: p.Pins}
	p.Servers = &Servers{screens: screens, files: files, connections: connections}
	p.Workspaces = &Workspaces{files: files, extensions: core.Extensions}
	p.Projects = &Projects{files: files, mask: mask}
	p.Context = &Context{screens: screens}
	p.Preferences = &Preferences{screens: screens, files: files, extensions: core.Extensions}
	p.Doctor = &Doctor{screens: screens, files: files, connections: connections, editor: p.Editor}
	p.Catalog = catalog.New(catalog.Needs{
		Tasks:      core.Tasks,
		Plan:       board.Plan,
		Remembered: func() store.State { return board.Snapshot().Remembered },
		Env:        core.Host.Env,
		HTTP:       core.Host.HTTP,
		Show:       board.Show,
		Store:      options.Store,
		Secrets:    core.Secrets,
	})
	return p, nil
}

// Facets returns all that the window binds.
func (p *Panel) Facets() []any {
	return []any{
		p.Feed,
		p.Servers,
		p.Workspaces,
		p.Projects,
		p.Context,
		p.Preferences,
		p.Doctor,
		p.Catalog,
		p.Editor,
		p.Imports,
		p.Keys,
		p.Runner,
		p.SignIns,
		p.Usage,
		p.Pins,
		p.Costs,
	}
}

// Start begins a window's background work.
func (p *Panel) Start() {
	p.core.Start()
	go p.keepInstalls()
}

// Close stops every server and waits for that.
func (p *Panel) Close() { p.core.Close() }

// Halt cancels all work, and returns once exiting is safe. It fails if a renewed sign-in could not be saved.
func (p *Panel) Halt() error {
	defer pin.Finish(p.Pins)
	return p.core.Halt()
}

// Explain returns an error as a problem that is safe to show.
func (p *Panel) Explain(err error) *problem.Problem { return p.core.Secrets.Problem(err) }

// Plan returns Pi's configuration as last read.
func (p *Panel) Plan() *plan.Plan { return p.core.Board.Plan() }
