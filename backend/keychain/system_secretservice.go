//go:build !darwin && !windows

package keychain

import (
	"github.com/godbus/dbus/v5"
	secretservice "github.com/zalando/go-keyring/secret_service"

	"patchbay/backend/problem"
)

const secretsBusName = "org.freedesktop.secrets"

// A collection is the keyring in which go-keyring keeps items.
type collection struct {
	service *secretservice.SecretService
	object  dbus.BusObject
	locked  bool
}

func openCollection() (collection, error) {
	// Without this check the library would launch a bus of its own, which has no keyring and is never stopped.
	probe, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return collection{}, errAbsent("this session has no D-Bus, as is usual over SSH and in a container")
	}
	_ = probe.Close()
	secrets, err := secretservice.NewSecretService()
	if err != nil {
		return collection{}, errAbsent("this session's D-Bus does not answer")
	}
	object := secrets.GetLoginCollection()
	var locked bool
	if err := object.StoreProperty("org.freedesktop.Secret.Collection.Locked", &locked); err != nil {
		return collection{}, errAbsent("no Secret Service, such as GNOME Keyring or KWallet, offers a default keyring")
	}
	return collection{service: secrets, object: object, locked: locked}, nil
}

func checkPresent() error {
	_, err := openCollection()
	return err
}

func isLocked(error) bool {
	keyring, err := openCollection()
	return err == nil && keyring.locked
}

func storedNames() (names []string, err error) {
	keyring, err := openCollection()
	if err != nil {
		return nil, err
	}
	if keyring.locked {
		return nil, errLocked
	}
	items, err := keyring.service.SearchItems(keyring.object, map[string]string{"service": service})
	if err != nil {
		return nil, problem.New(problem.KeychainFailed, "The keychain cannot be listed.").Seen(err.Error())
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
