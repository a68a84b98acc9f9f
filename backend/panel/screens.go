package panel

import (
	"patchbay/backend/keys"
	"patchbay/backend/live"
	"patchbay/backend/pi"
	"patchbay/backend/present"
)

// screens is how a facet reads the core: as snapshots that are ready to be worded.
type screens struct {
	board *live.Board
	host  *live.Host
	mask  present.Mask
	vault *keys.Vault
}

func (s screens) now() present.Screen {
	return present.Screen{Snapshot: s.board.Snapshot(), Mask: s.mask}
}

// withVersion also returns the version of the user's Pi. It waits for the environment, in which Pi is found.
func (s screens) withVersion() (present.Screen, pi.Version) {
	version := s.host.Pi().Version()
	return s.now(), version
}

// forDoctor also has what git and the keychain say.
func (s screens) forDoctor() present.Screen {
	surroundings := s.vault.Surroundings()
	screen := s.now()
	screen.Surroundings = surroundings
	return screen
}
