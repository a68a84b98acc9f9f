// Package words puts numbers and lists into plain English.
package words

import (
	"fmt"
	"strings"
)

// Counted returns a number with its noun, as in "2 tools".
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// SomeOf lists the first few names, and counts the rest. One more name takes no more room than its count.
func SomeOf(names []string) string {
	const most = 3
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// AllOf lists every name, as in "a, b and c".
func AllOf(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Few lists every name while that stays short, as AllOf does, and otherwise counts the rest, as SomeOf does.
func Few(names []string) string {
	const most = 5
	if len(names) > most {
		return SomeOf(names)
	}
	return AllOf(names)
}

// NamedOrCounted lists every name while a headline has room for that, and otherwise counts them, as in "13 servers".
func NamedOrCounted(names []string, noun string) string {
	const room = 48
	if all := AllOf(names); len(names) == 1 || len(all) <= room {
		return all
	}
	return Counted(len(names), noun)
}

// Size returns a number of bytes in the unit that suits it, as in "88.7 KiB".
func Size(bytes int) string {
	switch {
	case bytes < 1<<10:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
