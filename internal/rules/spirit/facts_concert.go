package spirit

import "psibot/internal/rules"

// What happens in a concert.
type (
	// ConcertFormed is the actor calling one.
	ConcertFormed struct{ rules.Told }
	// Offered is the actor joining the target's. The energy is a figure.
	Offered struct {
		rules.Told
		Energy int `json:"energy,omitzero"`
	}
	// Gave is that offer being taken. Both amounts are figures.
	Gave struct {
		rules.Told
		Energy  int `json:"energy,omitzero"`
		Offered int `json:"offered,omitzero"`
	}
	// ConcertLeft is the actor leaving.
	ConcertLeft struct{ rules.Told }
	// ConcertBegan is the actor's beginning.
	ConcertBegan struct{ rules.Told }
	// PoolMade is what the gifts come to.
	PoolMade struct {
		rules.Told
		Given int `json:"given"`
		Pool  int `json:"pool"`
	}
	// Raised is the conductor's new allowances.
	Raised struct {
		rules.Told
		Allowances []Opening     `json:"allowances"`
		Lasts      rules.Minutes `json:"lasts"`
	}
	// PoolLeft is the pool after a cost.
	PoolLeft struct {
		rules.Told
		Pool int `json:"pool"`
	}
	// ConcertEnded is the actor's ending, or being called off. The amounts are figures.
	ConcertEnded struct {
		rules.Told
		Begun    bool `json:"begun,omitzero"`
		Left     int  `json:"left,omitzero"`
		Returned int  `json:"returned,omitzero"`
	}
	// Shared is the actor's share.
	Shared struct {
		rules.Told
		Energy int `json:"energy"`
	}
)

// Bare implements rules.Figured.
func (Offered) Bare() rules.Fact { return Offered{} }

// Bare implements rules.Figured.
func (Gave) Bare() rules.Fact { return Gave{} }

// Bare implements rules.Figured.
func (c ConcertEnded) Bare() rules.Fact { return ConcertEnded{Begun: c.Begun} }
