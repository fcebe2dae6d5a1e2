package router

// A Type is what an option holds.
type Type int

// The types.
const (
	Text Type = iota
	Number
	Flag
	UserID
	RoleID
	Attachment
)
