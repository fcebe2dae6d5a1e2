package store

import (
	"encoding/binary"

	bolt "go.etcd.io/bbolt"
)

// A Receipt names a change so that it is made once. It is an interaction's id,
// whose bits from the 22nd up count milliseconds.
type Receipt uint64

// A receipt need only outlive Discord's three-second deadline. Its age is
// judged against the newest one, so the host's clock plays no part.
const receiptLife = Receipt(60_000 << 22)

func (r Receipt) key() []byte { return binary.BigEndian.AppendUint64(nil, uint64(r)) }

func (r Receipt) isIn(tx *bolt.Tx) bool {
	return r != 0 && bucket(tx, receiptsBucket).Get(r.key()) != nil
}

// keepReceipts stores a group's receipts, and drops some old ones.
func keepReceipts(tx *bolt.Tx, group []*change) error {
	receipts, newest := bucket(tx, receiptsBucket), Receipt(0)
	receipts.FillPercent = 1 // they arrive in order
	for _, c := range group {
		if c.receipt == 0 {
			continue
		}
		newest = max(newest, c.receipt)
		if err := receipts.Put(c.receipt.key(), []byte{1}); err != nil {
			return err
		}
	}
	return pruneReceipts(receipts, newest)
}

// pruneReceipts deletes a little more than a group can add, so the cost is even.
func pruneReceipts(receipts *bolt.Bucket, newest Receipt) error {
	var old [][]byte
	cursor := receipts.Cursor()
	for key, _ := cursor.First(); key != nil && len(old) < 2*mostInGroup; key, _ = cursor.Next() {
		if Receipt(binary.BigEndian.Uint64(key))+receiptLife > newest {
			break
		}
		old = append(old, key)
	}
	for _, key := range old {
		if err := receipts.Delete(key); err != nil {
			return err
		}
	}
	return nil
}
