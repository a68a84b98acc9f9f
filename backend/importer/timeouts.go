package importer

import (
	"encoding/json"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// timeout keeps the longest of a server's time limits, since Pi has one for everything.
func (c *conversion) timeout(key string, value any) {
	amount, err := json.Number(scalar(value)).Float64()
	if err != nil || amount <= 0 || !json.Valid([]byte(scalar(value))) { // NaN parses, but is not JSON
		c.drop(key, "It is not a length of time.")
		return
	}
	seconds := amount
	if c.source.client.isInMilliseconds(key, amount) {
		seconds /= 1000
	}
	c.limitsCalls = c.limitsCalls || !strings.HasPrefix(key, "startup")
	if longest, _ := c.Entry.Number("timeout"); seconds > longest {
		c.Entry.Set("timeout", jsonedit.Number(seconds))
	}
	if key != "timeout" || seconds != amount {
		c.note("%s is %g s; Pi has one timeout, and gets the longest.", key, seconds)
	}
}

// isInMilliseconds takes the unit from the key's name, else from the client, else from the size of the amount.
func (c *Client) isInMilliseconds(key string, amount float64) bool {
	if key != "timeout" {
		return strings.HasSuffix(strings.ToLower(key), "ms")
	}
	unit := c.timeoutUnit
	return unit == millisecond || (unit == 0 && amount >= 1000)
}

// keepTimeForCalls lets a limit on starting raise Pi's timeout, but not cut calls short.
func (c *conversion) keepTimeForCalls() {
	if seconds, ok := c.Entry.Number("timeout"); ok && !c.limitsCalls && seconds <= pi.DefaultTimeout.Seconds() {
		c.Entry.Delete("timeout")
		c.note("That limit was only for starting, so Pi's default of %g s applies.", pi.DefaultTimeout.Seconds())
	}
}
