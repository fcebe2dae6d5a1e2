package store

import (
	"bytes"
	"cmp"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// A change is a set of finished writes, which are made together or not at all.
type change struct {
	writes    []write
	weight    int // about what it costs to write, in bytes
	receipt   Receipt
	setsAlarm bool
	done      chan error
}

type write struct {
	bucket     string
	key, value []byte // the value is nil for a deletion
}

const (
	// keyWeight is what finding and moving a key costs, beyond its bytes.
	keyWeight = 256
	// batchWeight is as much as is written in one commit, unless it is all one change.
	batchWeight = 1 << 20
)

// put adds a write. The change keeps key and value.
func (c *change) put(bucket string, key, value []byte) {
	c.writes = append(c.writes, write{bucket, key, value})
	c.weight += keyWeight + len(key) + len(value)
}

// sort orders the writes by key. bbolt splits pages only on commit, so many out of order would take quadratic time.
func (c *change) sort() {
	slices.SortStableFunc(c.writes, func(a, b write) int {
		return cmp.Or(cmp.Compare(a.bucket, b.bucket), bytes.Compare(a.key, b.key))
	})
}

// writeTo leaves the pages that it splits as full as fill, from 0 to 1.
func (c *change) writeTo(tx *bolt.Tx, fill float64) (err error) {
	var into *bolt.Bucket
	for i, w := range c.writes {
		if i == 0 || w.bucket != c.writes[i-1].bucket {
			if into, err = tx.CreateBucketIfNotExists([]byte(w.bucket)); err != nil {
				return err
			}
			into.FillPercent = fill
		}
		if w.value == nil {
			err = into.Delete(w.key)
		} else {
			err = into.Put(w.key, w.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
