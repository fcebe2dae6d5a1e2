// Package store keeps each server's records in one bbolt file. It knows
// nothing of the game. A change is all or nothing, and is on disk before
// Update returns.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Format is the version of the file's layout and of the records in it.
const Format = 1

var (
	metaBucket     = []byte("meta")
	recordsBucket  = []byte("records")
	receiptsBucket = []byte("receipts")

	formatKey = []byte("format")
	shardsKey = []byte("shards")
)

// The errors that callers tell apart.
var (
	ErrLocked    = errors.New("is in use by another psibot")
	ErrDuplicate = errors.New("the change has already been made")
	ErrNotSaved  = errors.New("the change could not be saved")
	ErrUnsure    = errors.New("the change may not have reached the disk")
)

// A Server is the id that keeps one Discord server's records apart.
type Server uint64

// Options adjust Open. The zero value is right for a bot with no size limit.
type Options struct {
	MaxSize  int // in bytes; beyond it, changes fail as on a full disk
	Progress Progress
}

// A Store is an open file. It is safe for concurrent use.
type Store struct {
	db *bolt.DB
	*writer
	scratch string // a folder to remove on closing
}

// Open checks the file, or creates it, and starts the writer. A file that is
// damaged or too new is refused and left as it was.
func Open(path string, options Options) (*Store, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		if _, err := Check(path, options.Progress); err != nil {
			return nil, err
		}
	} else if err := create(path); err != nil {
		return nil, err
	}
	db, err := open(path, bolt.Options{MaxSize: options.MaxSize, InitialMmapSize: mapSize(options.MaxSize)})
	if err != nil {
		return nil, err
	}
	if options.MaxSize > 0 { // the file grows by this much at a time, which must fit under the limit
		db.AllocSize = min(db.AllocSize, options.MaxSize/16)
	}
	return &Store{db: db, writer: startWriter(db)}, nil
}

// OpenScratch returns an empty store that keeps nothing, and so syncs nothing.
func OpenScratch() (*Store, error) {
	folder, err := os.MkdirTemp("", "psibot")
	if err != nil {
		return nil, err
	}
	db, err := open(filepath.Join(folder, "scratch.db"), bolt.Options{NoSync: true, NoGrowSync: true, InitialMmapSize: mapSize(0)})
	_ = os.RemoveAll(folder) // so that a kill leaves nothing; Windows must wait for Close
	if err != nil {
		return nil, err
	}
	return &Store{db, startWriter(db), folder}, db.Update(format)
}

// mapSize reserves address space, not memory, so that growth need not wait for
// a running backup. Windows would grow the file itself to this size.
func mapSize(maxSize int) int {
	if runtime.GOOS == "windows" {
		return 0
	}
	const most = 1 << (strconv.IntSize/4 + 20) // 64 GiB, or 256 MiB with 32 bits
	return min(cmp.Or(maxSize, most), most)
}

func open(path string, options bolt.Options) (*bolt.DB, error) {
	options.Timeout = 200 * time.Millisecond
	options.NoFreelistSync, options.FreelistType = true, bolt.FreelistMapType
	options.NoStatistics = true
	db, err := bolt.Open(path, 0o600, &options)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%s %w; stop that one first", path, ErrLocked)
	}
	return db, err
}

// create puts a whole new file in place, so that a power cut leaves none or all.
func create(path string) error {
	return replace(path, func(db *bolt.DB) error { return db.Update(format) })
}

func format(tx *bolt.Tx) error {
	for _, name := range [][]byte{metaBucket, recordsBucket, receiptsBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(Format)))
}

// Close finishes the changes that are queued, and releases the file.
func (s *Store) Close() error {
	s.stop()
	return cmp.Or(s.db.Close(), os.RemoveAll(s.scratch))
}

// ClaimShards records which shards the file serves, and refuses any others
// unless adopt is set: their servers would find their characters missing.
func (s *Store) ClaimShards(shards string, adopt bool) error {
	var claimed string
	err := s.db.View(func(tx *bolt.Tx) error {
		claimed = string(tx.Bucket(metaBucket).Get(shardsKey))
		return nil
	})
	if err != nil || claimed == shards {
		return err
	}
	if claimed != "" && !adopt {
		return fmt.Errorf("%s serves %s, not %s; correct the configuration or, to change the file over, start once with --adopt-shards",
			s.db.Path(), claimed, shards)
	}
	return s.db.Update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(shardsKey, []byte(shards)) })
}

// View runs read on a snapshot of one server's records. It never waits for the writer.
func (s *Store) View(server Server, read func(*Tx) error) error {
	return s.db.View(func(boltTx *bolt.Tx) error {
		tx := newTx(boltTx.Bucket(recordsBucket), server)
		err := read(tx)
		return cmp.Or(tx.err, err)
	})
}

// Servers returns every server that has records.
func (s *Store) Servers() (servers []Server, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		cursor := tx.Bucket(recordsBucket).Cursor()
		for key, _ := cursor.First(); key != nil; key, _ = cursor.Seek(append(key[:serverLength:serverLength], lastByte)) {
			servers = append(servers, serverOf(key))
		}
		return nil
	})
	return servers, err
}
