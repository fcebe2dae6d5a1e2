package statblock

// Foes are this project's own psionic monsters, from weak to dire. Clone one before changing it.
var Foes = mustBlocks(
	Monster{
		Name:   "Thought Louse",
		About:  "A cat-sized tick that drinks the word on the tip of your tongue.",
		Stats:  "2 HP, 4 STR, 12 DEX, 6 WIL, needle mouth (d4)",
		Powers: []string{"Mind Spike"}, PsionicDice: 1,
		Notes: "Nests in libraries and under pillows. Where there are many, nobody can finish a sentence.\n" +
			"Burst one, and it says everything that it has eaten.",
	},
	Monster{
		Name:   "Marsh Wick",
		About:  "A drowned lamplighter's last good intention, still showing people the way.",
		Stats:  "3 HP, 5 STR, 13 DEX, 8 CON, 7 INT, 10 WIS, 9 CHA, cold flame (d4)",
		Powers: []string{"Radiance", "Glamor"}, Awakened: true,
		Notes: "Leads travellers faithfully along a road that sank a century ago, and burns whoever leaves it.\n" +
			"Thank it and tell it that you are home, and it goes out.",
	},
	Monster{
		Name:   "Hushed Novice",
		About:  "Gave up speech, then a name, and would like to help you do the same.",
		Stats:  "4 HP, 9 STR, 11 DEX, 12 WIL, bell clapper (d6)",
		Powers: []string{"Synapse Overload", "Mind Blank", "Hush"}, PsionicDice: 2,
		Notes: "They go in threes, barefoot, stealing the tongues out of bells.\n" +
			"Each has the old name sewn inside the hood. Hearing it read aloud calls for a morale save.",
	},
	Monster{
		Name:   "Yawn Pedlar",
		About:  "Buys a little of your liveliness at the fair, and follows you home for the rest.",
		Stats:  "5 HP, 9 STR, 11 DEX, 10 CON, 13 INT, 10 WIS, 14 CHA, yardstick (d6)",
		Powers: []string{"Drain", "Disable", "Subtlety"}, Level: 2,
		Notes: "Rosy and tireless, in villages where the harvest is rotting in the fields.\n" +
			"Has not slept in nine years, and will give up anything to be spared the dream that is waiting.",
	},
	Monster{
		Name:   "Migraine Hound",
		About:  "You see the lights first, then smell burning, and then it is in the room.",
		Stats:  "5 HP, 12 STR, 14 DEX, 8 WIL, bite (d8)",
		Powers: []string{"Synapse Overload", "Candle Count"}, PsionicDice: 2,
		Notes: "Hunts whoever last suffered a backlash, and stands always in the blind spot of one eye.\n" +
			"It loses the scent of anyone who lies still in the dark for an hour.",
	},
	Monster{
		Name:   "Tantrum",
		About:  "The child grew up and moved away. This stayed in the nursery.",
		Stats:  "9 HP, 6 STR, 13 DEX, 16 CON, 6 INT, 12 WIS, 8 CHA, flying crockery (d6, blast)",
		Powers: []string{"Impulse", "Float", "Atmosphere", "Mass Sense"}, Level: 3,
		Notes: "A knee-high knot of wind, spoons and broken toys. It throws the largest thing first.\n" +
			"It has waited sixty years for someone to agree that it was not fair.",
	},
	Monster{
		Name:   "Vacant Knight",
		About:  "Held the bridge by will alone, and has not noticed that the rest is gone.",
		Stats:  "8 HP, 2 Armor, 14 STR, 7 DEX, 15 WIL, notched greatsword (d10)",
		Powers: []string{"Psychic Crush", "Mental Barrier"}, PsionicDice: 3,
		Notes: "Rusted plate with nothing in it but an order. Rain bends around it.\n" +
			"It never pursues, and stands down for anyone who relieves it in the proper form. The post is then theirs.",
	},
	Monster{
		Name:   "Cuckoo Aunt",
		About:  "She has always lived with you. Everyone remembers it so.",
		Stats:  "13 HP, 11 STR, 10 DEX, 11 CON, 16 INT, 12 WIS, 15 CHA, knitting needles (d6+d6)",
		Powers: []string{"Search", "Redact", "Subtlety", "Disable", "Coerce"}, Level: 5,
		Notes: "Takes the best chair, then the best memories, and pushes the children out of the family one by one.\n" +
			"She cannot alter ink or paint. She is in none of the portraits, and keeps offering to dust them.",
	},
	Monster{
		Name:   "The Unanimous",
		About:  "Forty villagers who settled an argument for good.",
		Stats:  "10 HP, 13 STR, 9 DEX, 16 WIL, pitchforks (d6), detachment",
		Powers: []string{"Mind Spike", "Intellect Fortress", "Sour Note"}, PsionicDice: 3,
		Notes: "They blink together, pass one sentence from mouth to mouth, and are sure that you will come round.\n" +
			"Ask whose field the old pear tree stands in, and for one round they are forty people again.",
	},
	Monster{
		Name:   "Storm Anchorite",
		About:  "Sat on a pillar for thirty years, and stayed up when it fell.",
		Stats:  "22 HP, 1 Armor, 9 STR, 16 DEX, 16 CON, 11 INT, 15 WIS, 8 CHA, whirling masonry (d10)",
		Powers: []string{"Bolt", "Float", "Impulse", "Atmosphere", "Mind Sense", "Forceful"}, Level: 7,
		Notes: "Drifts cross-legged under a private thundercloud, flattening whatever is noisy. All thinking is noisy.\n" +
			"Vowed never to touch the ground again, and would bargain away a great deal to keep that vow.",
	},
	Monster{
		Name:   "Abbot in Brine",
		About:  "Nine abbots' brains in one jar, on legs made of the monks who objected.",
		Stats:  "14 HP, 2 Armor, 13 STR, 8 DEX, 18 WIL, trampling feet (d8+d8), scalding brine (d6, blast)",
		Powers: []string{"Mind Spike", "Psychic Crush", "Intellect Fortress", "Mental Barrier", "Dream Post"}, PsionicDice: 4,
		Notes: "Invites gifted minds by dream, most courteously, to discuss a vacancy.\n" +
			"The fourth abbot wants to die, and will whisper which defence is up to anyone who promises to see to it.",
	},
	Monster{
		Name:  "What Looked Back",
		About: "It learned a name from someone's backlash, and has come up to return it.",
		Stats: "30 HP, 3 Armor, 18 STR, 16 DEX, 16 CON, 18 INT, 18 WIS, 18 CHA, 19 WIL, " +
			"borrowed hands (d12), its full attention (d8, blast)",
		Powers: []string{
			"Psychic Crush", "Synapse Overload", "Mind Spike", "Mind Blank", "Intellect Fortress",
			"Mind Sense", "Search", "Disable", "Coerce", "Puppet", "Drain", "Bolt",
		},
		PsionicDice: 4, Level: 10,
		Notes: "Seen from the front, it is someone that you miss. From the side, it goes back for miles.\n" +
			"It is only here while somebody is thinking of it. The last town to be rid of it stayed drunk for a week.",
	},
)
