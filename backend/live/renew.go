package live

import "patchbay/backend/conn"

// Renew replaces a server's session with a fresh one, so that the server lets go of all that the old one opened.
// It does nothing if that session has gone already, and it runs no !command again.
func (c *Connections) Renew(id string, used *conn.Session) {
	_ = c.change(id, func(e *entry) { // a server that has left the files was stopped then
		if e.Status.Session == used {
			c.stop(e)
		}
	})
}
