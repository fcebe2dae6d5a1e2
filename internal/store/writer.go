package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"runtime/debug"
	"slices"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// mostInGroup bounds how long a change can wait behind those it is synced with.
const mostInGroup = 64

type change struct {
	server  Server
	receipt Receipt
	apply   func(*Tx) error
	err     error
	done    chan struct{}
}

// The writer runs whatever changes are waiting in one transaction, and syncs
// once for them all. Unlike bolt.DB.Batch it has no timer and reruns nothing.
type writer struct {
	file    *bolt.DB
	queue   *queue
	broken  error // set before halted is closed
	halted  chan struct{}
	stopped chan struct{}
}

func startWriter(db *bolt.DB) *writer {
	w := &writer{file: db, queue: newQueue(), halted: make(chan struct{}), stopped: make(chan struct{})}
	go w.run()
	return w
}

func (w *writer) stop() {
	w.queue.close()
	<-w.stopped
}

// Update runs apply once and returns when its writes are on disk. If apply
// fails or panics they are discarded. A receipt other than 0 is stored with
// them, and a second change with the same one gets ErrDuplicate.
func (w *writer) Update(server Server, receipt Receipt, apply func(*Tx) error) error {
	c := &change{server: server, receipt: receipt, apply: apply, done: make(chan struct{})}
	if !w.queue.add(c) {
		return fmt.Errorf("%w: the store is closed", ErrNotSaved)
	}
	<-c.done
	return c.err
}

// Halted is closed when a sync has failed. What reached the disk is then
// unknown, so nothing more is written until the file is opened and checked.
func (w *writer) Halted() <-chan struct{} { return w.halted }

func (w *writer) run() {
	defer close(w.stopped)
	group := make([]*change, 0, mostInGroup)
	for w.queue.wait() {
		group = append(group[:0], w.queue.next())
		outcome, err := ErrNotSaved, w.broken
		if err == nil {
			err = w.commit(&group)
			if w.broken != nil {
				outcome = ErrUnsure
			}
		}
		for _, c := range group {
			if err != nil {
				c.err = fmt.Errorf("%w: %w", outcome, err)
			}
			close(c.done)
		}
		clear(group)
	}
}

// commit applies the group's first change, and adds to it those that are waiting.
func (w *writer) commit(group *[]*change) error {
	tx, err := w.file.Begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // fails only once committed
	records, receipts := tx.Bucket(recordsBucket), openReceipts(tx)
	records.FillPercent = 0.8 // most writes add to the end of a log, and leave the pages before it alone
	for i := 0; i < len(*group); i++ {
		if err := (*group)[i].run(records, receipts); err != nil {
			return err
		}
		if len(*group) < mostInGroup {
			if next := w.queue.next(); next != nil {
				*group = append(*group, next)
			}
		}
	}
	if !receipts.anyChange {
		return nil
	}
	if err = receipts.prune(); err == nil {
		err = tx.Commit()
	}
	if err != nil && !rolledBack(err) {
		w.broken = err
		close(w.halted)
	}
	return err
}

// rolledBack reports whether a commit failed before its syncs, as on a full
// disk. The file is then as it was, and a later commit may succeed.
func rolledBack(err error) bool {
	failure, ok := errors.AsType[*fs.PathError](err)
	return ok && failure.Op == "write" || errors.Is(err, bolterrors.ErrMaxSizeReached)
}

// run keeps the change's own failure in c.err, and returns one that spoils the group.
func (c *change) run(records *bolt.Bucket, receipts *receipts) error {
	if receipts.has(c.receipt) {
		c.err = ErrDuplicate
		return nil
	}
	tx := newTx(records, c.server)
	err := c.try(tx)
	c.err = cmp.Or(tx.err, err)
	if c.err != nil || len(tx.overlay) == 0 {
		return nil
	}
	// bbolt splits pages only on commit, so many writes out of order would be quadratic.
	for _, name := range slices.Sorted(maps.Keys(tx.overlay)) {
		key := c.server.key(tx.scratch, name)
		if value := tx.overlay[name]; value == nil {
			err = records.Delete(key)
		} else {
			err = records.Put(key, seal(key, value))
		}
		if err != nil {
			return err
		}
	}
	return receipts.add(c.receipt)
}

func (c *change) try(tx *Tx) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	return c.apply(tx)
}
