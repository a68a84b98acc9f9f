package view

// A FoundTool is a tool that the palette offers.
type FoundTool struct {
	CardID      string `json:"cardId"`
	Server      string `json:"server"`
	Name        string `json:"name"`  // exact
	Label       string `json:"label"` // safe to show
	Description string `json:"description"`
}
