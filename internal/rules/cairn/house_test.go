package cairn

import (
	"strings"
	"testing"

	"psibot/internal/rules"
)

func TestHousePowersAreSound(t *testing.T) {
	if len(HousePowers) != 20 {
		t.Errorf("there are %d", len(HousePowers))
	}
	for _, power := range HousePowers {
		tidied := power
		if err := tidied.Tidy(); err != nil || tidied != power {
			t.Errorf("%s is untidy: %v", power.Name, err)
		}
		if all := power.Text + power.Duration + power.Range; !strings.Contains(all, "[sum]") && !strings.Contains(all, "[dice]") {
			t.Errorf("%s gains nothing from more dice", power.Name)
		}
	}
}

// A severity is a row's mean length in minutes, Fatigue and damage, each doubled to keep it whole.
type severity struct{ minutes, fatigue, damage int }

func severityOf(t *testing.T, row Backlash) (s severity) {
	t.Helper()
	consequences, err := ParseEffect(row.Effect)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range consequences {
		low, high := c.Span.amount.Bounds()
		switch twiceMean := int(low + high); c.Stat {
		case "":
			s.minutes = max(s.minutes, int(c.Span.term(twiceMean).Minutes))
		case rules.Fatigue:
			s.fatigue += twiceMean
		default:
			s.damage += twiceMean
		}
	}
	return s
}

func TestHouseRowsGrowWorseWithTheSum(t *testing.T) {
	var before severity
	for _, row := range rows[lastPublishedRow+1-LowestRow:] {
		now := severityOf(t, row)
		if now.minutes < before.minutes || now.fatigue < before.fatigue || now.damage < before.damage {
			t.Errorf("row %d, %+v, is milder than the one before, %+v", row.Sum, now, before)
		}
		before = now
	}
}
