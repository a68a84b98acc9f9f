package live

import "slices"

// A place is where an entry is written.
type place struct{ source, name string }

func (e *entry) place() place { return place{e.Source, e.Name} }

// carryOver passes what the window knows of a server from its old entry to its new one, since a rename, a move or a
// slow save makes a new entry for what the user sees as the same server. The caller holds Board.mu.
func (c *Connections) carryOver(left, added []*entry, read reading) {
	continued := predecessors(left, added, len(read.written) > 0)
	for _, e := range left {
		if e.paused {
			c.pausedAway[e.place()] = fingerprint(e.Launch)
		}
	}
	for _, e := range added {
		if predecessor := continued[e]; predecessor != nil {
			e.paused = predecessor.paused
			e.toolFile.predecessor = predecessor.toolFile
			delete(c.pausedAway, predecessor.place())
		} else if launch, wasPaused := c.pausedAway[e.place()]; wasPaused {
			// The user may give an old name to a new server, which is then expected to start.
			e.paused = read.author == byOthers || launch == fingerprint(e.Launch)
		}
		delete(c.pausedAway, e.place())
	}
}

// predecessors finds, for each added entry, the one that it continues among those that left in the same reading.
// That is one with the same launch in the same file. An edit made here may also change the file or the launch.
func predecessors(left, added []*entry, isOwnEdit bool) map[*entry]*entry {
	if len(left) == 0 || len(added) == 0 {
		return nil
	}
	if isOwnEdit && len(left) == 1 && len(added) == 1 && left[0].Source == added[0].Source {
		return map[*entry]*entry{added[0]: left[0]}
	}
	byLaunch := map[string][]*entry{}
	for _, e := range left {
		launch := fingerprint(e.Launch)
		byLaunch[launch] = append(byLaunch[launch], e)
	}
	continued := map[*entry]*entry{}
	for _, e := range added {
		launch := fingerprint(e.Launch)
		mayContinue := func(old *entry) bool { return isOwnEdit || old.Source == e.Source }
		if at := slices.IndexFunc(byLaunch[launch], mayContinue); at >= 0 {
			continued[e] = byLaunch[launch][at]
			byLaunch[launch] = slices.Delete(byLaunch[launch], at, at+1)
		}
	}
	return continued
}
