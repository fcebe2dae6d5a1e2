package chart

import (
	"math"
	"testing"

	"psibot/internal/rules/dice"
)

func TestPercentNeverRoundsToCertainty(t *testing.T) {
	for chance, want := range map[float64]string{
		0: "0.0%", 1.0 / 16: "6.3%", 1.0 / 6: "16.7%", 1e-6: "<0.1%", 1 - 1e-6: ">99.9%", 1: "100.0%",
	} {
		if got := Percent(chance); got != want {
			t.Errorf("%v is %s; want %s", chance, got, want)
		}
	}
}

func TestAWideHistogramFitsAndKeepsPassesApartFromFailures(t *testing.T) {
	d, failing := dice.Sums(100, 20), dice.Comparison{Operator: "<", Against: 1100}
	bars, all, ill := Histogram(d, failing.Holds), 0.0, 0.0
	for _, bar := range bars {
		all += bar.Chance
		if bar.Ill {
			ill += bar.Chance
		}
	}
	if len(bars) > MostBars || math.Abs(all-1) > 1e-9 || math.Abs(ill-d.Chance(failing)) > 1e-9 {
		t.Errorf("%d bars hold %v, of which %v fails", len(bars), all, ill)
	}
}
