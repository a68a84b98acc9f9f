package edit_test

import (
	"testing"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func historyOf(summaries ...string) *edit.History {
	history := &edit.History{}
	for _, summary := range summaries {
		history.Add(edit.Record{Summary: summary, Receipt: change.Receipt{{Path: "mcp.json"}}})
	}
	return history
}

// replay goes through the steps of an Undo or a Redo that ends with err, and returns the record's summary.
func replay(history *edit.History, direction edit.Direction, id int, err error) string {
	record, ok := history.Find(direction, id)
	if !ok {
		return "nothing"
	}
	_ = history.Settle(record.ID, err)
	return record.Summary
}

func TestUndoAndRedoRetraceEachOther(t *testing.T) {
	history := historyOf("a", "b")
	var got []string
	for _, direction := range []edit.Direction{edit.Undo, edit.Undo, edit.Undo, edit.Redo, edit.Redo, edit.Redo} {
		got = append(got, replay(history, direction, 0, nil))
	}
	kit.Equal(t, got, []string{"b", "a", "nothing", "a", "b", "nothing"})
}

func TestARecordThatWasRedoneFromTheListIsTheLatest(t *testing.T) {
	history := historyOf("a", "b")
	first := history.Records()[0].ID
	kit.Equal(t, replay(history, edit.Undo, first, nil), "a")
	kit.Equal(t, replay(history, edit.Undo, first, nil), "nothing")
	kit.Equal(t, replay(history, edit.Redo, first, nil), "a")
	kit.Equal(t, replay(history, edit.Undo, 0, nil), "a")
}

func TestANewChangeLeavesRedoToTheList(t *testing.T) {
	history := historyOf("a")
	replay(history, edit.Undo, 0, nil)
	history.Add(edit.Record{Summary: "b"})
	kit.Equal(t, replay(history, edit.Redo, 0, nil), "nothing")
	kit.Equal(t, replay(history, edit.Redo, history.Records()[0].ID, nil), "a")
}

func TestOnlyALastingConflictIsPassedOver(t *testing.T) {
	history := historyOf("a", "b")
	locked := problem.New(problem.FileLocked, "Locked.")
	conflict := problem.New(problem.EditConflict, "Changed.")
	for _, err := range []error{locked, locked, conflict, conflict} {
		kit.Equal(t, replay(history, edit.Undo, 0, err), "b")
	}
	kit.Equal(t, replay(history, edit.Undo, 0, nil), "a")
	kit.Equal(t, replay(history, edit.Undo, history.Records()[1].ID, nil), "b")
}

func TestUndoStopsAtAPermanentChange(t *testing.T) {
	history := historyOf("a")
	history.Add(edit.Record{Summary: "Signed out of b."})
	record, _ := history.Find(edit.Undo, 0)
	_, err := record.Replay(edit.Undo, edit.Plans{})
	kit.Problem(t, err, problem.CannotUndo, "Signed out of b.")
}

func TestTheOldestRecordsAreForgotten(t *testing.T) {
	history := historyOf(make([]string, 60)...)
	kit.Equal(t, len(history.Records()), 50)
	kit.Equal(t, history.Records()[0].ID, 11)
}
