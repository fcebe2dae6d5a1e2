package rulebook

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/statblock"
	"psibot/internal/text"
)

var fightTopics = []Topic{
	{"Gear", prose(
		"Petty gear fills no slot, bulky gear two, and anything else one. A monster's attacks fill none. Gold weighs nothing.",
		markup.F("Armour is the sheet's own plus that of carried gear, %d at most, on a sheet of any system.", rules.MostArmor),
		"When Fatigue lands in a full pack, its player is asked what to drop.",
		ruling+"Two of one kind of armour guard no better than one. Using a thing that has no uses counted uses it up. A gift cannot take someone's last free slot. Secret Fatigue is not counted for that, and its bearer is asked what to drop.")},
	{"Strikes", prose(
		"A strike always hits: it rolls the weapon's die, or d4 unarmed, less the target's armour. Impaired, it rolls d4 whatever the weapon, and enhanced, d12. With d8+d8 the higher counts.",
		"A blast rolls for each target. One who strikes a detachment is impaired, unless with a blast. A detachment that strikes individuals is enhanced, and blasts.",
		"Of a side's strikes on one target, only the highest counts.",
		ruling+"In a fight that holds whatever their order and however far apart they come: a higher strike takes the place of a lower, one critical save's die serves for all, and a Scar that is passed over is withdrawn.",
		ruling+"Impaired and enhanced cancel out. The default weapon is the one with the highest mean that has no uses to spend. A player can strike another's character only from the other side of a fight.")},
	{"Scars", func(Table) []markup.Text {
		lines := []markup.Text{"Ordinary damage that takes a player's `cairn` sheet to exactly 0 HP brings the Scar of the HP lost. What is certain applies at once, and its dice wait for Roll."}
		for i, row := range rules.ScarRows {
			lines = append(lines, markup.F("• **%d, %s.** %s", i+1, row.Name, row.Text))
		}
		return append(lines, ruling+"More than 12 HP counts as 12. A new maximum does not raise the number itself, except in row 6.")
	}},
	{"Dying", prose(
		"A player's character who fails the critical save is out of action and dying, and cannot rest alone until someone aids them. An NPC who fails it is out of action.",
		ruling+"Aid takes an action and no gear. A party rest counts as aid. When an hour passes without it, the GM says whether they die or were tended.")},
	{"Fights", prose(
		"In round 1 each able player character rolls a DEX save, and those who pass act. Then the foes act. From round 2 it is the party, then the foes. The fight ends when one side has nobody standing.",
		ruling+"A side acts in any order, and its turn ends when each has acted or passed. A strike, a power, a defence, aid or an item's use is an action; a subtle use is not seen to be one. Acting out of turn is never refused.",
		ruling+"Each channel and thread has its own fight or turn order, and a character is in one at a time. Those who cannot act are skipped. Reinforcements act from their side's next turn. A player's character who acts against a fight's foes joins it.",
		ruling+"With Foes act, each foe picks a standing member of the party at random. Two times in three, or always if unarmed, they use a power that they can afford without HP or a full pack. Otherwise they strike, and a blast takes in the whole party.")},
	{"Morale", prose(
		"At their first casualty, and again when half are lost, each foe left saves with WIL or flees. A lone foe saves at 0 HP.",
		ruling+"Those who have fled are not casualties. The mindless never check.")},
	{"Reaction", func(Table) []markup.Text {
		lines, from := []markup.Text{"When it is not plain how strangers take to the party, the GM rolls 2d6:"}, 2
		for _, reaction := range rules.Reactions {
			sums := markup.F("%d to %d", from, reaction.UpTo)
			if from == reaction.UpTo {
				sums = markup.F("%d", from)
			}
			lines, from = append(lines, markup.F("• %s: %s", sums, reaction.Mood)), reaction.UpTo+1
		}
		return lines
	}},
	{"Monsters", prose(
		"A stat line reads `4 HP, 1 Armor, 12 STR, 12 DEX, 9 WIL, short sword (d6)`. A score that is left out is 10, and what is not understood is kept as notes.",
		ruling+"A creature whose maximum WIL is 0 is mindless, not delirious: Mind Spike and contact are paid for, and find no mind. An NPC has no Psionic Dice until it is given some, or a Cairn power.")},
	{"House foes", func(Table) []markup.Text {
		lines := []markup.Text{"These are this project's, for `/fight` and `/npc add`. A GM's own monster of the same name wins."}
		for _, foe := range statblock.Foes {
			lines = append(lines, markup.F("• %s (house). %s %s. Powers: %s.",
				markup.Bold(foe.Name), foe.About, foe.Line(), text.Join(foe.Powers, "and")))
		}
		return lines
	}},
}

func housePowers() Chapter {
	return Chapter{"Cairn house powers", text.Map(cairn.HousePowers, func(p cairn.Power) Topic {
		return powerTopic(p, "A house power: this project's, for use outside combat.")
	})}
}
