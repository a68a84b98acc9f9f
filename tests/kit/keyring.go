package kit

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

// A Keyring is a real GNOME Keyring on a session bus of its own. That bus can start no other service.
type Keyring struct {
	t       testing.TB
	Address string
	bus     *dbus.Conn
}

const loginKeyring = dbus.ObjectPath("/org/freedesktop/secrets/collection/login")

// StartKeyring gives this user an unlocked, empty keyring until the test ends.
func (h *Home) StartKeyring() *Keyring {
	t := h.T
	t.Helper()
	config := h.Path("bus.conf")
	Write(t, config, `<busconfig><type>session</type><listen>unix:dir=/tmp</listen><policy context="default">`+
		`<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`)
	daemon := h.Command("dbus-daemon", "--config-file", config, "--nofork", "--print-address")
	output, err := daemon.StdoutPipe()
	OK(t, err)
	start(t, daemon)
	address, err := bufio.NewReader(output).ReadString('\n')
	OK(t, err)
	k := &Keyring{t: t, Address: strings.TrimSpace(address)}
	h.Env = h.Env.With("DBUS_SESSION_BUS_ADDRESS=" + k.Address)

	keyring := h.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Stdin = strings.NewReader("a test's password")
	start(t, keyring)
	k.bus, err = dbus.Connect(k.Address)
	OK(t, err)
	t.Cleanup(func() { _ = k.bus.Close() })
	Eventually(t, "the keyring", func() bool {
		_, err := k.object(loginKeyring).GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil
	})
	return k
}

func start(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that the bus removes its socket
	OK(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended by then
}

func (k *Keyring) object(path dbus.ObjectPath) dbus.BusObject {
	return k.bus.Object("org.freedesktop.secrets", path)
}

// Lock locks the keyring. Nothing on its bus can ask for the password, as over SSH.
func (k *Keyring) Lock() {
	k.t.Helper()
	service := k.object("/org/freedesktop/secrets")
	OK(k.t, service.Call("org.freedesktop.Secret.Service.Lock", 0, []dbus.ObjectPath{loginKeyring}).Err)
}
