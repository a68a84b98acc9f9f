package live

import "patchbay/backend/store"

// Store returns where Patchbay's own state is now, which in the demo is a throw-away folder.
func (f *Files) Store() store.Store {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.at.store
}
