package discord

import (
	"strconv"
	"time"
)

// A snowflake is an id, whose top bits are when Discord made it.
type snowflake uint64

func (s snowflake) made() time.Time {
	const epoch = 1420070400000
	return time.UnixMilli(int64(s>>22) + epoch)
}

// isSnowflake tells Discord's ids from the names that own characters made at the terminal table.
func isSnowflake(id string) bool {
	_, err := strconv.ParseUint(id, 10, 63)
	return err == nil && id[0] != '0'
}
