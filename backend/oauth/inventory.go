package oauth

import (
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// SignedIn returns the slots in a store's content that hold a token, in the store's order.
func SignedIn(agent pi.Agent, store *jsonedit.Object) []Slot {
	var slots []Slot
	for _, key := range store.Keys() {
		credential := Credential{store.Object(key)}
		slot := Slot{agent: agent, key: key, url: credential.Text("serverUrl")}
		isPisKey := slot.hasOlderKey() || strings.HasSuffix(key, "|"+slot.url)
		hasToken := credential.AccessToken() != "" || credential.RefreshToken() != ""
		if isPisKey && hasToken && pi.ParseURL(slot.url) != nil {
			slots = append(slots, slot)
		}
	}
	return slots
}

func (s Slot) hasOlderKey() bool { return s.key == s.url }

// Host returns the host of the server that the slot is for. The rest of its URL may hold a key.
func (s Slot) Host() string { return pi.ParseURL(s.url).Host() }

// Describe names the server that the slot is for, as far as its key does: with each - as _, or not at all.
func (s Slot) Describe() string {
	if s.hasOlderKey() {
		return s.Host()
	}
	name := strings.TrimPrefix(strings.TrimSuffix(s.key, "|"+s.url), pi.Namespace(""))
	return name + " at " + s.Host()
}

// IsNamed reports whether the slot is for a server of some name, at whichever URL.
func (s Slot) IsNamed(name string) bool { return s.key == pi.Namespace(name)+"|"+s.url }

// Serves reports whether a server would find its credential in the slot. An older key serves any name.
func (s Slot) Serves(name, serverURL string) bool {
	return (s.hasOlderKey() || s.IsNamed(name)) && pi.NormalURL(serverURL) == s.url
}
