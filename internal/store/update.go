package store

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// View runs read on a snapshot of one server's records. It never waits for a change.
func (s *Store) View(server Server, read func(*Tx) error) error {
	return s.db.View(func(snapshot *bolt.Tx) error {
		tx := newTx(snapshot, server)
		err := read(tx)
		return cmp.Or(tx.err, err)
	})
}

// Update runs apply once, on the caller's goroutine, and returns when its writes
// are on disk. If apply fails or panics they are discarded. A receipt other than
// 0 is stored with them, and a second change with the same one gets ErrDuplicate
// without being run.
//
// A server's updates run one at a time, so apply must not call Update. However
// long it takes, other servers wait only while its writes are committed.
func (s *Store) Update(server Server, receipt Receipt, apply func(*Tx) error) error {
	defer s.locks.lock(server)()
	c, deletes, err := s.prepareChange(server, receipt, apply)
	if errors.Is(err, errHalfDeleted) {
		if err := s.finishDeleting(server); err != nil {
			return err
		}
		c, deletes, err = s.prepareChange(server, receipt, apply)
	}
	if err != nil || len(c.writes) == 0 {
		return err
	}
	if err := s.writer.save(c); err != nil || !deletes {
		return err
	}
	return s.finishDeletingIfAble(server)
}

var errHalfDeleted = errors.New("the server's deletion is unfinished")

// prepareChange runs apply on a snapshot, which the server's lock keeps current.
// Nothing in the change points into that snapshot.
func (s *Store) prepareChange(server Server, receipt Receipt, apply func(*Tx) error) (c *change, deletes bool, err error) {
	if err := s.writer.haltedBy(); err != nil { // the snapshot might hold a commit that was not synced
		return nil, false, notSaved(err)
	}
	snapshot, err := s.db.Begin(false)
	if err != nil {
		return nil, false, notSaved(err)
	}
	defer func() { _ = snapshot.Rollback() }() // nothing was written
	tx := newTx(snapshot, server)
	switch {
	case receipt.isIn(snapshot):
		return nil, false, ErrDuplicate
	case tx.gone:
		return nil, false, errHalfDeleted
	}
	err = try(apply, tx)
	if err == nil {
		c = tx.change(receipt)
	}
	return c, tx.gone, cmp.Or(tx.err, err)
}

func try(apply func(*Tx) error, tx *Tx) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	return apply(tx)
}

// change seals what the Tx has written.
func (tx *Tx) change(receipt Receipt) *change {
	c := &change{receipt: receipt}
	if tx.gone {
		c.put(metaBucket, deletingKey(tx.server), []byte{1})
		return c
	}
	c.writes = make([]write, 0, len(tx.overlay))
	for name, value := range tx.overlay {
		key := tx.server.key(nil, name)
		c.put(recordsBucket, key, seal(key, value))
	}
	tx.writeAlarms(c)
	for _, w := range c.writes {
		if len(w.key) > bolt.MaxKeySize { // the writer would fail the whole group
			tx.Fail(bolterrors.ErrKeyTooLarge)
		}
	}
	return c
}

// serverLocks holds a lock for each server that has an update running or waiting.
type serverLocks struct {
	mu   sync.Mutex
	held map[Server]*serverLock
}

type serverLock struct {
	sync.Mutex
	users int
}

func (l *serverLocks) lock(server Server) (unlock func()) {
	l.mu.Lock()
	if l.held == nil {
		l.held = map[Server]*serverLock{}
	}
	lock := l.held[server]
	if lock == nil {
		lock = new(serverLock)
		l.held[server] = lock
	}
	lock.users++
	l.mu.Unlock()

	lock.Lock()
	return func() {
		lock.Unlock()
		l.mu.Lock()
		defer l.mu.Unlock()
		lock.users--
		if lock.users == 0 {
			delete(l.held, server)
		}
	}
}
