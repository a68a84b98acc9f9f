package panel

import (
	"patchbay/backend/demo"
	"patchbay/backend/store"
)

// SetDemo switches the window to a throw-away set of sample servers, or back.
func (w *Workspaces) SetDemo(on bool) error {
	p := w.p
	_, unlock := p.lockFiles()
	defer unlock()
	if on == (p.leaveDemo != nil) {
		return nil
	}
	leave := p.leaveDemo
	if on {
		if err := p.enterDemo(); err != nil {
			return err
		}
	} else {
		p.site, p.leaveDemo = p.ownSite, nil
		defer leave()
	}
	p.history.steps = nil
	remembered := p.site.store.Load()
	p.reload(byUser)
	p.update(func() { p.inDemo, p.remembered = on, remembered })
	p.askExtensionsSoon()
	return nil
}

func (p *Panel) enterDemo() error {
	sample, err := demo.Start()
	if err != nil {
		return err
	}
	p.ownSite, p.leaveDemo = p.site, sample.Close
	p.site.agent.Dir, p.site.store, p.site.workspace = sample.AgentDir, store.Store{
		Dir: sample.StoreDir,
	}, sample.Workspace
	return nil
}
