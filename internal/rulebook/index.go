package rulebook

import (
	"slices"

	"psibot/internal/text"
)

// The words that people look for, by the topic that has them.
var index = map[string][]string{
	"Allowance":       {"faculty", "faculties", "modifier", "modifiers"},
	"Energy":          {"reserve", "temporary", "temporary energy", "cost"},
	"Durations":       {"concentration"},
	"Damage":          {"hp", "critical", "critical damage", "overflow"},
	"Gear":            {"armor", "armour", "items", "slots", "gold", "petty", "bulky", "inventory", "pack", "uses"},
	"Strikes":         {"weapon", "weapons", "impaired", "enhanced", "blast", "detachment", "detachments", "unarmed"},
	"Dying":           {"aid", "death", "out of action"},
	"Fights":          {"initiative", "sides", "round", "rounds", "turn", "turns"},
	"Monsters":        {"mindless", "npc", "npcs", "stat line", "bestiary"},
	"Rest":            {"deprived", "deprivation", "healing", "sleep"},
	"Levels":          {"xp", "experience"},
	"Psionic combat":  {"defence", "defense", "attack", "augmented", "diminished", "rebound"},
	"Backlash":        {"series"},
	"Forcing contact": {"repel"},
	"Sheets":          {"scores", "delirious", "paralysed", "paralyzed"},
}

// Under returns the topic that a word is found under, or else the word.
func Under(word string) string {
	for topic, words := range index {
		if slices.Contains(words, text.Fold(word)) {
			return topic
		}
	}
	return word
}
