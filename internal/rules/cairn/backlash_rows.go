package cairn

import "strconv"

// Title names the row on a sheet.
func (b Backlash) Title() string {
	if b.Name != "" {
		return b.Name
	}
	return "Backlash " + strconv.Itoa(b.Sum)
}

// Rows 2 to 5 follow the published text. It leaves the rest blank, so those are this project's house rows.
// On average, none of them lasts less long, tires less or harms less than the one before.
var rows = [...]Backlash{
	{2, "Nosebleed", "Blood runs from your nose for an hour, and your powers will not come.",
		"lasts 1 hour; lockout 1d6 hours"},
	{3, "Raw Nerves", "Every power costs you more than it should.",
		"fatigue on 3 for 24 hours"},
	{4, "Jelly Legs", "Your legs hardly hold you: you can barely walk.",
		"lasts [dice] rests"},
	{5, "Open Ears", "The surface thoughts of everything alive within 30 ft crowd into your head.",
		"lasts 50 minutes"},

	{6, "Echo",
		"Everything reaches you twice: once a heartbeat early, and once when it happens. You flinch at blows not yet struck, and answer before you are asked.",
		"lasts 1 hour"},
	{7, "Thinking Aloud", "Your inner voice slips its leash. Whatever you plan, fear or think of your companions, you mutter.",
		"lasts 1 hour"},
	{8, "Borrowed Hunger",
		"You catch the nearest creature's strongest want, and it feels like your own. The GM says what you crave.",
		"lasts 2 hours"},
	{9, "Restless Things",
		"Coins, cups and buckles rattle and creep toward you. Nothing stays where you put it, and the GM says who hears you coming.",
		"lasts 1d4 hours"},
	{10, "Nameless",
		"Names slide out of your mind, your own among them. You know your friends only as the tall one and the loud one.",
		"lasts 3 hours; fatigue 1"},
	{11, "Crossed Senses",
		"Sounds have colours and light has a taste. The GM says what you make of a page, or of a noise in the dark.",
		"lasts 1d6 hours; fatigue 1"},
	{12, "Hollow Bell", "Something in your skull is struck, and rings on for hours. At first no power can be heard over it.",
		"lasts 4 hours; lockout 1d3 x 10 minutes; fatigue 1"},
	{13, "Sympathy",
		"Your skin forgets where it ends. A stranger's bruise rises on your ribs, and you wince at every hurt within 30 ft, though only that first one marks you.",
		"lasts 4 hours; fatigue 1; damage 1 STR"},
	{14, "Late Hands",
		"Your body obeys a breath after you ask, and your hands close where the cup was. The GM says when that matters.",
		"lasts 6 hours; fatigue 1; damage 1d2 DEX"},
	{15, "Leaking Dreams",
		"Last night's dream seeps out and plays on the nearest wall, for all to see. It has not finished, and it has noticed them.",
		"lasts 8 hours; fatigue on 3 for 8 hours; fatigue 1; damage 1d2 WIL"},
	{16, "Stranger's Childhood",
		"Your early years are swapped for someone else's. You miss a home that you have never seen, and know the way there.",
		"lasts 1 day; fatigue 1; damage 1d3 WIL"},
	{17, "One Step Behind",
		"You see yourself from a yard behind your own head, and steer your body like a cart. Anything might be in front of it.",
		"lasts 1 day; fatigue 1; damage 1d4 DEX"},
	{18, "Unmemorable", "You fall out of the minds around you. Whoever looks away forgets that you came, friends included.",
		"lasts 1 day; fatigue 2; damage 1d4 WIL"},
	{19, "The Lodger",
		"A splinter of you wakes up and takes a name. It has your left hand, your secrets, and opinions. The GM plays it.",
		"lasts 1d3 days; fatigue 2; damage 1d4 WIL"},
	{20, "Lighthouse",
		"Your mind burns like a beacon. Every psion and hungry spirit within a mile knows where you are, and how you taste.",
		"lasts 2 days; fatigue on 3 for 2 days; fatigue 2; damage 1d4 WIL"},
	{21, "Tomorrow's Grief",
		"You remember, in full, a death that has not happened yet. The GM says whose. Your body mourns, and your gift hides.",
		"lasts 3 days; lockout 1d6 hours; fatigue 2; damage 1d6 STR"},
	{22, "The Parliament",
		"Everyone that you might have become arrives, and wants a vote. You speak as “we”, and the GM says which choices go to a debate.",
		"lasts 3 days; lockout 12 hours; fatigue 2; damage 1d6 WIL"},
	{23, "Inside Out",
		"Your mind turns over like a glove. For 30 ft the world wears your memories, which anyone may walk through and handle, and your head is an empty room.",
		"lasts 5 days; lockout 1 day; fatigue 2; damage 1d6 WIL"},
	{24, "It Looks Back",
		"For one instant you touch every mind there is, and beneath them something vast turns over and learns your name. It looks out of your eyes now. It will want one thing before it leaves.",
		"lasts 7 days; lockout 1d3 days; fatigue 3; damage 2d4 WIL"},
}
