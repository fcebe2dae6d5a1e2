package statblock

// mustBlocks reads the creatures that ship with the bot, which are written as a GM would write them.
func mustBlocks(monsters ...Monster) []Block {
	blocks, err := Blocks(monsters)
	if err != nil {
		panic(err)
	}
	return blocks
}
