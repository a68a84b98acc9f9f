package view

// Shelves are the ways into the bundled catalog.
type Shelves struct {
	Categories []Category `json:"categories"`
	Featured   []Offer    `json:"featured,omitempty"`
}

// A Category is a part of the bundled catalog, with the number of its entries that a search finds.
type Category struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}
