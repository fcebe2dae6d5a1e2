package rules

// Die returns the die that an edge sets, or "" for no edge.
func (e Edge) Die() string { return edgeDice[e] }
