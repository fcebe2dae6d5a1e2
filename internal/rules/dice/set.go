package dice

import (
	"cmp"
	"slices"
	"strings"
)

// places are those that count, of things put in order from the highest, at 0, to the lowest.
type places struct{ from, to int }

func (p places) count() int { return p.to - p.from }

// dropped returns the indexes of the values that do not count. Of equal values, the first ranks higher.
func (p places) dropped(n int, value func(i int) int64) []int {
	if p.count() == n {
		return nil
	}
	ranked := make([]int, n)
	for i := range ranked {
		ranked[i] = i
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(value(b), value(a)) })
	return slices.Delete(ranked, p.from, p.to)
}

// sumOfPlaces adds up the values that count, and leaves them sorted.
func sumOfPlaces[N int64 | float64](keep places, values []N) (sum N) {
	slices.Sort(values)
	for _, value := range values[len(values)-keep.to : len(values)-keep.from] {
		sum += value
	}
	return sum
}

// A set is whole rolls of which some are kept, such as {d6, d8}kh1.
type set struct {
	members  []node
	keep     places
	notation string // of what is kept
}

func (s *set) String() string {
	members := make([]string, len(s.members))
	for i, member := range s.members {
		members[i] = member.String()
	}
	return "{" + strings.Join(members, ", ") + "}" + s.notation
}

func (s *set) bounds() (low, high float64) {
	lows, highs := make([]float64, len(s.members)), make([]float64, len(s.members))
	for i, member := range s.members {
		lows[i], highs[i] = member.bounds()
	}
	return sumOfPlaces(s.keep, lows), sumOfPlaces(s.keep, highs)
}

func (s *set) roll(r Roller, result *Result) int64 {
	totals, parts := make([]int64, len(s.members)), make([]places, len(s.members))
	separator := "{"
	for i, member := range s.members {
		result.write(separator)
		separator = ", "
		parts[i].from = len(result.Parts)
		totals[i] = member.roll(r, result)
		parts[i].to = len(result.Parts)
	}
	result.write("}")
	for _, i := range s.keep.dropped(len(totals), func(i int) int64 { return totals[i] }) {
		for part := parts[i].from; part < parts[i].to; part++ {
			result.Parts[part].Dropped = true
		}
	}
	return sumOfPlaces(s.keep, totals)
}

func (s *set) odds(effort *effort) (Distribution, error) {
	members := make([]Distribution, len(s.members))
	for i, member := range s.members {
		var err error
		if members[i], err = member.odds(effort); err != nil {
			return nil, err
		}
	}
	var pairwise func(a, b int64) int64
	switch n := len(members); s.keep {
	case places{0, n}:
		pairwise = plus.apply
	case places{0, 1}:
		pairwise = func(a, b int64) int64 { return max(a, b) }
	case places{n - 1, n}:
		pairwise = func(a, b int64) int64 { return min(a, b) }
	default:
		return s.everyWay(members, effort)
	}
	low, high := s.bounds()
	all := members[0]
	for _, member := range members[1:] {
		pairs := float64(len(all)) * float64(len(member))
		if err := effort.spend(pairs*combineSteps, min(pairs, high-low+1)); err != nil {
			return nil, err
		}
		all = Combine(all, member, pairwise)
	}
	return all, nil
}

// everyWay counts through each way that the members can fall together.
func (s *set) everyWay(members []Distribution, effort *effort) (Distribution, error) {
	ways := 1.0
	for _, member := range members {
		ways *= float64(len(member))
	}
	low, high := s.bounds()
	if err := effort.spend(ways*float64(len(members))*combineSteps, min(ways, high-low+1)); err != nil {
		return nil, err
	}
	chances := map[int64]float64{}
	totals, sorted := make([]int64, len(members)), make([]int64, len(members))
	var fall func(i int, chance float64)
	fall = func(i int, chance float64) {
		if i == len(members) {
			copy(sorted, totals)
			chances[sumOfPlaces(s.keep, sorted)] += chance
			return
		}
		for _, o := range members[i] {
			totals[i] = o.Total
			fall(i+1, chance*o.Chance)
		}
	}
	fall(0, 1)
	return inOrder(chances), nil
}
