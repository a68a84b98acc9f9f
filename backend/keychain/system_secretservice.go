//go:build !darwin && !windows

package keychain

import (
	"github.com/godbus/dbus/v5"
	secretservice "github.com/zalando/go-keyring/secret_service"
)

const secretsBusName = "org.freedesktop.secrets"

// A collection is the keyring in which go-keyring keeps items.
type collection struct {
	service *secretservice.SecretService
	object  dbus.BusObject
}

// checkSession fails if there is no session bus. The library would launch one of its own, which has no keyring and
// is never stopped.
func checkSession() error {
	probe, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return errAbsent("this session has no D-Bus, as is usual over SSH and in a container")
	}
	return probe.Close()
}

// openCollection fails if the keyring is absent or locked.
func openCollection() (collection, error) {
	if err := checkSession(); err != nil {
		return collection{}, err
	}
	secrets, err := secretservice.NewSecretService()
	if err != nil {
		return collection{}, errAbsent("this session's D-Bus does not answer")
	}
	object := secrets.GetLoginCollection()
	var locked bool
	if err := object.StoreProperty("org.freedesktop.Secret.Collection.Locked", &locked); err != nil {
		return collection{}, errAbsent("no Secret Service, such as GNOME Keyring or KWallet, offers a default keyring")
	}
	if locked {
		return collection{}, errLocked
	}
	return collection{service: secrets, object: object}, nil
}

// causeOf looks at the keyring, since the library's errors do not say why. That is left until a call has failed,
// because each question delays a server's start.
func causeOf(error) error {
	_, err := openCollection()
	return err
}

func storedNames() (names []string, err error) {
	keyring, err := openCollection()
	if err != nil {
		return nil, err
	}
	items, err := keyring.service.SearchItems(keyring.object, map[string]string{"service": service})
	if err != nil {
		return nil, explain(err, "The keychain cannot be listed.")
	}
	for _, path := range items {
		var attributes map[string]string
		item := keyring.service.Object(secretsBusName, path)
		if item.StoreProperty("org.freedesktop.Secret.Item.Attributes", &attributes) == nil { // else just deleted
			names = append(names, attributes["username"])
		}
	}
	return names, nil
}
