// Package chart draws chances as bars: in a picture for Discord, or as text.
package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"psibot/internal/rules/dice"
	"psibot/internal/text"
)

// A Chart is a titled list of bars. Few enough bars to read on a phone is the caller's care.
type Chart struct {
	Title string
	Bars  []Bar
}

// A Bar is one chance, from 0 to 1. Ill marks one that the reader does not want.
type Bar struct {
	Label  string
	Chance float64
	Ill    bool
}

// Percent writes a chance to one decimal, and never rounds one that is neither
// certain nor impossible into being so.
func Percent(chance float64) string {
	const noise = 1e-12
	switch {
	case chance > 0 && chance < 0.0005:
		return "<0.1%"
	case chance >= 0.9995 && chance < 1-noise:
		return ">99.9%"
	}
	return Decimal(100*chance, 1) + "%"
}

// Decimal rounds halves away from zero, as people do, even where floating point fell just short.
func Decimal(x float64, places int) string {
	scale := math.Pow10(places)
	if rounded := math.Round(x*scale+math.Copysign(1e-7, x)) / scale; rounded != 0 {
		return strconv.FormatFloat(rounded, 'f', places, 64)
	}
	return strconv.FormatFloat(0, 'f', places, 64)
}

// MostBars is how many stay legible on a phone.
const MostBars = 24

// Histogram makes bars of a distribution, grouping totals where there are too
// many. Thin tails of a wide one are gathered into the end bars. No bar mixes
// ill totals with others.
func Histogram(d dice.Distribution, ill func(total int64) bool) (bars []Bar) {
	group := func(total int64) int64 { return total }
	if len(d) > MostBars {
		from, to := d.Quantile(0.002), d.Quantile(0.998)
		width := (to-from)/(MostBars-4) + 1
		group = func(total int64) int64 { return (min(max(total, from), to) - from) / width }
	}
	var first int64
	for i, o := range d {
		if i == 0 || group(o.Total) != group(first) || ill(o.Total) != ill(first) {
			first, bars = o.Total, append(bars, Bar{Label: strconv.FormatInt(o.Total, 10), Ill: ill(o.Total)})
		} else {
			bars[len(bars)-1].Label = fmt.Sprint(first, " to ", o.Total)
		}
		bars[len(bars)-1].Chance += o.Chance
	}
	return bars
}

func (c *Chart) longest() float64 {
	longest := math.SmallestNonzeroFloat64
	for _, bar := range c.Bars {
		longest = max(longest, bar.Chance)
	}
	return longest
}

// Alt describes the chart for a screen reader, within Discord's limit.
func (c *Chart) Alt() string {
	parts := make([]string, len(c.Bars))
	for i, bar := range c.Bars {
		parts[i] = bar.Label + ": " + Percent(bar.Chance)
	}
	return text.Shorten("Bar chart. "+c.Title+". "+strings.Join(parts, "; "), 1024)
}

// Lines draws the chart as text.
func (c *Chart) Lines() []string {
	const full = 24
	width := 0
	for _, bar := range c.Bars {
		width = max(width, text.Length(bar.Label))
	}
	lines := []string{c.Title}
	for _, bar := range c.Bars {
		block := "█"
		if bar.Ill {
			block = "▒"
		}
		drawn := strings.Repeat(block, int(math.Round(full*bar.Chance/c.longest())))
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%*s %6s %s", width, bar.Label, Percent(bar.Chance), drawn), " "))
	}
	return lines
}

// WholePercent writes a chance to the nearest percent, for a line with little room.
func WholePercent(chance float64) string { return Decimal(100*chance, 0) + "%" }
