package chart

import (
	"bytes"
	"image/color"
	"image/png"
	"strconv"
	"strings"
	"testing"

	"psibot/internal/rules/dice"
)

func TestBarsAreAsLongAsTheirChances(t *testing.T) {
	bars := []Bar{{Label: "hit", Chance: 0.6}, {Label: "miss", Chance: 0.2, Ill: true}, {}}
	c := Chart{Title: strings.Repeat("Long 精神 ", 20), Bars: bars}
	file, err := c.PNG()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	pixels := map[color.Color]int{}
	for y := range picture.Bounds().Dy() {
		for x := range width {
			pixels[picture.At(x, y)]++
		}
		if picture.At(width-margin/2, y) != paper {
			t.Fatalf("row %d runs into the margin", y)
		}
	}
	if off := pixels[good] - 3*pixels[ill]; pixels[ill] == 0 || max(off, -off) > 2*barHeight || pixels[ink] == 0 {
		t.Errorf("%d pixels are good, %d ill and %d ink", pixels[good], pixels[ill], pixels[ink])
	}
}

func BenchmarkPNG(b *testing.B) {
	for _, d := range []dice.Distribution{dice.Sums(1, 6), dice.Sums(4, 6), dice.Sums(1, MostBars)} {
		c := Chart{Title: "Totals of a roll", Bars: Histogram(d, func(total int64) bool { return total < 4 })}
		b.Run(strconv.Itoa(len(c.Bars))+" bars", func(b *testing.B) {
			for b.Loop() {
				if _, err := c.PNG(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
