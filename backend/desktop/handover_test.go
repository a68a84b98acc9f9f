package desktop_test

import (
	"os"
	"testing"
	"time"

	"patchbay/backend/desktop"
	"patchbay/backend/store"
	"patchbay/tests/kit"
)

// shortStore avoids t.TempDir, whose long names pass the limit on a socket's path.
func shortStore(t *testing.T) store.Store {
	folder, err := os.MkdirTemp("", "store")
	kit.OK(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return store.Store{Dir: folder}
}

func TestALaunchGoesToTheOldestOpenWindowOnItsAgentFolder(t *testing.T) {
	own := shortStore(t)
	takers := make(chan string, 1)
	open := func(name, agentDir string) (stop func()) {
		stop = desktop.AcceptLaunches(own.NewSocket(), func(launch desktop.Launch) bool {
			if launch.AgentDir == agentDir {
				takers <- name + " opens " + launch.Folder
			}
			return launch.AgentDir == agentDir
		})
		t.Cleanup(stop)
		return stop
	}
	launch := func(agentDir string) string {
		if !desktop.HandOver(own.Sockets(), desktop.Launch{Folder: "blog", AgentDir: agentDir}) {
			return "a new window"
		}
		return <-takers
	}
	closeFirst := open("first", "home")
	open("second", "work")
	closeThird := open("third", "home")

	kit.Equal(t, launch("home"), "first opens blog")
	kit.Equal(t, launch("work"), "second opens blog")
	closeFirst()
	kit.Equal(t, launch("home"), "third opens blog")
	closeThird()
	kit.Equal(t, launch("home"), "a new window")
	kit.Equal(t, len(own.Sockets()), 1)
}

func TestTheSocketOfAKilledWindowIsPassedOverAndRemoved(t *testing.T) {
	own := shortStore(t)
	dead := own.NewSocket()
	kit.Write(t, dead, "")
	kit.OK(t, os.Chtimes(dead, time.Time{}, time.Now().Add(-time.Hour)))
	defer desktop.AcceptLaunches(own.NewSocket(), func(desktop.Launch) bool { return true })()
	kit.Equal(t, desktop.HandOver(own.Sockets(), desktop.Launch{}), true)
	kit.Equal(t, kit.Exists(dead), false)
}
