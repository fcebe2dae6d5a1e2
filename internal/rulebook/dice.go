package rulebook

import (
	"psibot/internal/markup"
	"psibot/internal/rules/dice"
)

var diceTopic = Topic{"Dice notation", prose(
	"Any case and spacing will do, and the reply shows the roll as it was understood.",
	"• `d20`, `3d6`, `d%`, `4dF`, `(4-1)d10`, whole numbers, `+ - * /` and parentheses. Division rounds down.",
	"• `4d6kh3` keeps the highest three. There are also `kl`, `km` (the middle), `dh` and `dl`; the count is 1 unless given. `k` is `kh`, `d` and `pl` are `dl`, and `ph` is `dh`. `{d6,d8}kh1` keeps the best of a set.",
	"• `d20 adv` and `d20 dis` take the better or worse of two. `d8 impaired` is a d4, and `d8 enhanced` a d12.",
	"• `d6!` explodes: the highest face is rolled again and added to that die, before any are kept or dropped. `d6 ie5` explodes on 5 or more.",
	"• `d6ro1` rerolls a 1 once, and `d6rr<3` rerolls until it is 3 or more. `4d6mi2` and `4d6ma5` raise or lower each die, and `4d6s` sorts.",
	"• `6d10 t7` counts the dice of 7 or more, and `f1` takes one off for each 1.",
	"• `d20<=12` and `d20+2>=15` compare the total, and say pass or fail.",
	"• `d20<=WIL` uses your score, `d20+DEX` your modifier, and `sword + 2` a roll that you saved.",
	"• `6#4d6kh3`, `6x 4d6kh3` and `6 4d6kh3` repeat the roll. `d20; d8` is two rolls.",
	"• A label follows `#`, `//` or a spaced `!`, or is trailing words, or a tag as in `d6[fire]`. Put `#` before one that looks like notation.",
	"Where other bots disagree, as over `3d6 e6` or `+d20`, you are asked which you meant.",
	markup.F("Limits: %d dice in all, %d sides, %d rolls, %d characters and %d levels of parentheses. Odds let each die explode at least %d times.",
		dice.MostDice, dice.MostSides, dice.MostRepeats, dice.MostCharacters, dice.MostNesting, dice.ExplosionDepth))}
