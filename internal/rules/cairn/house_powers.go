package cairn

// HousePowers are this project's own powers for use outside combat. The published text has none.
// A GM's power of the same name takes the place of one of these.
var HousePowers = []Power{
	{
		Name: "Ask the Hinges", Duration: "instant", Range: "touch",
		Text: "A door, lid or gate answers [dice] of your questions about who has passed it. It remembers hands better than faces, and holds a grudge against kickers.",
	},
	{
		Name: "Borrowed Eyes", Duration: "[sum] x 10 minutes", Range: "[dice] miles",
		Text: "You ride behind the eyes of a beast that you have fed, and may nudge it left or right. Your own body sits and blinks when it does.",
	},
	{
		Name: "Candle Count", Duration: "[dice] minutes", Range: "[sum] x 10 ft",
		Text: "Shut your eyes, and each mind nearby is a flame, through any wall. The sleeping burn low, the frightened gutter, and the hungry lean toward you.",
	},
	{
		Name: "Cold Trail", Duration: "[dice] hours", Range: "self",
		Text: "Hold something that a person has lost. Their footsteps of the last [sum] days rise out of the ground as frost that only you can see.",
	},
	{
		Name: "Dream Post", Duration: "instant", Range: "[sum] x 10 miles",
		Text: "Someone that you have shared a meal with next dreams of you, knee-deep in water, saying up to [sum] words. You wake with their answer, as short, in your mouth.",
	},
	{
		Name: "Familiar Face", Duration: "[sum] minutes", Range: "40 ft",
		Text: "Up to [dice] strangers are sure that they know you, and ashamed to have lost your name. They will do you a small favour rather than admit it.",
	},
	{
		Name: "Forget to Fall", Duration: "[sum] minutes", Range: "touch",
		Text: "A thing of up to [dice] x 100 lb stays in the air just where you leave it. It remembers all at once.",
	},
	{
		Name: "Hearth Mind", Duration: "[sum] hours", Range: "10 ft",
		Text: "You remember a warm kitchen so well that you and [dice] more can sit in it. No cold or rain gets in, and everything smells of bread.",
	},
	{
		Name: "Hush", Duration: "[sum] minutes", Range: "[dice] x 10 ft",
		Text: "You swallow every sound made near you. When the power ends, they all come out of your mouth, in order, at a whisper.",
	},
	{
		Name: "Inner Finger", Duration: "[sum] minutes", Range: "touch",
		Text: "You feel the inside of a lock, trap or clockwork as your tongue feels your teeth, and can press [dice] of its parts at once. Whatever it does to a thief, you taste.",
	},
	{
		Name: "Last Minute", Duration: "instant", Range: "touch",
		Text: "Lay your brow on a body dead no more than [sum] days, and live its last [dice] x 60 heartbeats. You come back with its final word half said.",
	},
	{
		Name: "Lend a Tongue", Duration: "[sum] hours", Range: "touch",
		Text: "You take a language from a willing or sleeping mind, accent and oaths included, and may share it with [dice] more. Its owner does without until you are done.",
	},
	{
		Name: "Loose Thread", Duration: "[dice] days", Range: "touch",
		Text: "Unless they make a WIL save, you draw the last [sum] x 10 seconds out of someone's head, and wind them round your finger. They go back when the power ends.",
	},
	{
		Name: "Pocket the Fear", Duration: "[sum] hours", Range: "touch",
		Text: "You lift the fear, grief or rage out of up to [dice] willing people, and shut it in a pebble. Whoever next touches the pebble bare-handed gets the lot.",
	},
	{
		Name: "Rehearsal", Duration: "instant", Range: "self",
		Text: "Name one thing that you are about to do. You live its first [sum] seconds, the GM tells you how they go, and you are back with your hand on the latch.",
	},
	{
		Name: "Second Self", Duration: "[sum] minutes", Range: "[dice] x 40 ft",
		Text: "Your likeness peels off you and strolls where you send it. It can talk, but it casts no shadow, and it is slightly better looking.",
	},
	{
		Name: "Sour Note", Duration: "[sum] minutes", Range: "earshot",
		Text: "Choose up to [dice] speakers. Each lie that they knowingly tell rings in your ears like a cracked bell. So does each of yours, in theirs.",
	},
	{
		Name: "Stone's Patience", Duration: "[sum] x 10 minutes", Range: "touch",
		Text: "You think as slowly as the rock does, and feel each hollow, stream and footfall within [dice] x 100 ft as an itch. Until you stop, it takes you a minute to say a word.",
	},
	{
		Name: "Tripwire", Duration: "[sum] hours", Range: "[dice] miles",
		Text: "You leave a thought stretched across up to [dice] doorways or paths. Whoever walks through one wakes you, and you hear what they were thinking.",
	},
	{
		Name: "Wrong Way Down", Duration: "[sum] minutes", Range: "touch",
		Text: "You persuade up to [dice] willing bodies that a wall or ceiling is the floor. Their hair, their packs and their soup are not persuaded.",
	},
}
