package store

import (
	"bytes"
	"errors"

	bolt "go.etcd.io/bbolt"
)

// DeleteServer deletes all of the server's records and alarms, and whatever this
// Tx writes. Unlike Clear it holds up no other server, however much there is: the
// commit only marks the server as gone, and Update then removes it in batches.
// A kill leaves the mark, and the next Open carries on.
func (tx *Tx) DeleteServer() { tx.gone, tx.overlay, tx.alarms = true, nil, nil }

func deletingKey(server Server) []byte { return append([]byte(deletingKeys), server.key(nil, "")...) }

func beingDeleted(tx *bolt.Tx, server Server) bool {
	return bucket(tx, metaBucket).Get(deletingKey(server)) != nil
}

// finishDeleting removes a marked server, and last of all its mark. The caller holds its lock.
func (s *Store) finishDeleting(server Server) error {
	for last := false; !last; {
		c := new(change)
		err := s.db.View(func(tx *bolt.Tx) error {
			last = nextDeletions(tx, server, c)
			return nil
		})
		if err == nil {
			err = s.writer.save(c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// finishDeletingIfAble lets a full disk pass. The server is gone all the same, and its next update tries again.
func (s *Store) finishDeletingIfAble(server Server) error {
	if err := s.finishDeleting(server); !errors.Is(err, ErrNotSaved) {
		return err
	}
	return nil
}

// nextDeletions fills a change with one batch, and reports whether that is the last.
func nextDeletions(tx *bolt.Tx, server Server, c *change) (last bool) {
	prefix := server.key(nil, "")
	for _, name := range []string{alarmsBucket, recordsBucket} {
		for key, value := range scan(bucket(tx, name), prefix, nil) {
			if c.weight > batchWeight {
				return false
			}
			c.put(name, bytes.Clone(key), nil)
			if name == alarmsBucket {
				c.put(dueBucket, dueKey(value, key), nil)
			}
		}
	}
	c.put(metaBucket, deletingKey(server), nil)
	return true
}

func (s *Store) resumeDeletions() error {
	var marked []Server
	err := s.db.View(func(tx *bolt.Tx) error {
		for key := range scan(bucket(tx, metaBucket), []byte(deletingKeys), nil) {
			marked = append(marked, serverOf(key[len(deletingKeys):]))
		}
		return nil
	})
	for _, server := range marked {
		err = errors.Join(err, s.finishDeletingIfAble(server))
	}
	return err
}
