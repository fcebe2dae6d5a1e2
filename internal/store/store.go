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
)

// Format is the version of the file's layout and of the records in it.
const Format = 2

// The buckets. Those of alarms are made when the first is set.
const (
	metaBucket     = "meta"
	recordsBucket  = "records"  // server + key
	receiptsBucket = "receipts" // receipt
	alarmsBucket   = "alarms"   // server + key, holding the time
	dueBucket      = "due"      // time + server + key
)

// The keys of metaBucket.
const (
	formatKey    = "format"
	shardsKey    = "shards"
	deletingKeys = "deleting " // + server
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
	MaxSize      int       // in bytes; beyond it, changes fail as on a full disk
	BackupFolder string    // "backups" beside the file, if empty
	Migrate      Converter // without one, a file of an older format is refused
	Progress     Progress
}

// A Store is an open file. It is safe for concurrent use.
type Store struct {
	db      *file
	writer  *writer
	locks   serverLocks
	backups backupFolder
	scratch string // a folder to remove on closing
}

// Open checks the file, or creates it, and migrates it if its format is old. A
// file that is damaged, empty or too new is refused and left as it was. So is
// the lack of one where there are signs that it has been lost.
func Open(path string, options Options) (*Store, error) {
	backups := backupsOf(path, options.BackupFolder)
	if err := prepare(path, backups, options); err != nil {
		return nil, err
	}
	db, err := open(path, bolt.Options{MaxSize: options.MaxSize, InitialMmapSize: mapSize(options.MaxSize)})
	if err != nil {
		return nil, err
	}
	if options.MaxSize > 0 { // the file grows by this much at a time, which must fit under the limit
		db.AllocSize = min(db.AllocSize, options.MaxSize/16)
	}
	removeDrafts(path)
	s := &Store{db: db, writer: startWriter(db), backups: backups}
	if err := s.resumeDeletions(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// prepare leaves a sound file of today's format at path.
func prepare(path string, backups backupFolder, options Options) error {
	summary, err := Check(path, options.Progress)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return create(path, backups)
	case err == nil && summary.Format < Format:
		return migrate(path, backups, options)
	}
	return err
}

// create puts a whole new file in place, so that a power cut leaves none or all.
// Starting empty by mistake would rotate every good backup away.
func create(path string, backups backupFolder) error {
	copies, err := backups.list(time.Now())
	if err != nil {
		return err
	}
	if len(copies) > 0 {
		return fmt.Errorf("%s %w, but it has backups. Put the newest in its place with: bot restore %s (to start afresh, move them out of %s)",
			path, ErrMissing, copies[len(copies)-1].path, backups.folder)
	}
	if kept := beside(path, keptSuffix); len(kept) > 0 {
		return fmt.Errorf("%s %w, but a restore set one aside. Restore again, or put that back with: bot restore %s (to start afresh, move it away)",
			path, ErrMissing, kept[len(kept)-1])
	}
	return build(path, func(db *bolt.DB) error { return db.Update(initialize) })
}

func initialize(tx *bolt.Tx) error {
	for _, name := range []string{metaBucket, recordsBucket, receiptsBucket} {
		if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return bucket(tx, metaBucket).Put([]byte(formatKey), []byte(strconv.Itoa(Format)))
}

func bucket(tx *bolt.Tx, name string) *bolt.Bucket { return tx.Bucket([]byte(name)) }

// OpenScratch returns an empty store that keeps nothing, and so syncs nothing.
func OpenScratch() (*Store, error) {
	folder, err := os.MkdirTemp("", "psibot")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // so that a kill leaves nothing; Windows must wait for Close
	options := bolt.Options{NoSync: true, NoGrowSync: true, InitialMmapSize: mapSize(0)}
	db, err := openOrCreate(filepath.Join(folder, "scratch.db"), options)
	if err != nil {
		return nil, err
	}
	db.nameless = true
	if err := db.Update(initialize); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{db: db, writer: startWriter(db), scratch: folder}, nil
}

// mapSize reserves address space, not memory, so that growth need not wait for
// a running backup or command. Windows would grow the file itself to this size.
func mapSize(maxSize int) int {
	if runtime.GOOS == "windows" {
		return 0
	}
	const most = 1 << (strconv.IntSize/4 + 20) // 64 GiB, or 256 MiB with 32 bits
	return min(cmp.Or(maxSize, most), most)
}

// Close finishes the changes that are queued, and releases the file.
func (s *Store) Close() error {
	s.writer.stop()
	return cmp.Or(s.db.Close(), os.RemoveAll(s.scratch))
}

// Halted is closed when the store has stopped writing for good. Err says why.
func (s *Store) Halted() <-chan struct{} { return s.writer.halted }

// Err returns why the store has halted, or nil. It halts when a sync fails, since
// what reached the disk is then unknown, and when its file is no longer the one
// at its path. Every commit looks for that, and so does Err.
func (s *Store) Err() error { return s.writer.check() }

// ClaimShards records which shards the file serves, and refuses any others
// unless adopt is set: their servers would find their characters missing.
func (s *Store) ClaimShards(shards string, adopt bool) error {
	var claimed string
	err := s.db.View(func(tx *bolt.Tx) error {
		claimed = string(bucket(tx, metaBucket).Get([]byte(shardsKey)))
		return nil
	})
	if err != nil || claimed == shards {
		return err
	}
	if claimed != "" && !adopt {
		return fmt.Errorf("%s serves %s, not %s; correct the configuration or, to change the file over, start once with --adopt-shards",
			s.db.Path(), claimed, shards)
	}
	var c change
	c.put(metaBucket, []byte(shardsKey), []byte(shards))
	return s.writer.save(&c)
}

// Servers returns every server that has records.
func (s *Store) Servers() (servers []Server, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		servers = serversIn(tx)
		return nil
	})
	return servers, err
}

func serversIn(tx *bolt.Tx) (servers []Server) {
	cursor := bucket(tx, recordsBucket).Cursor()
	for key, _ := cursor.First(); key != nil; key, _ = cursor.Seek((serverOf(key) + 1).key(nil, "")) {
		server := serverOf(key)
		if !beingDeleted(tx, server) {
			servers = append(servers, server)
		}
		if server+1 == 0 {
			break
		}
	}
	return servers
}
