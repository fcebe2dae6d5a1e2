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

type receipts struct {
	bucket    *bolt.Bucket
	newest    Receipt
	anyChange bool
}

func openReceipts(tx *bolt.Tx) *receipts {
	bucket := tx.Bucket(receiptsBucket)
	bucket.FillPercent = 1 // they arrive in order
	return &receipts{bucket: bucket}
}

func (r Receipt) key() []byte { return binary.BigEndian.AppendUint64(nil, uint64(r)) }

func (r *receipts) has(receipt Receipt) bool {
	return receipt != 0 && r.bucket.Get(receipt.key()) != nil
}

// add notes a change, with its receipt if it has one.
func (r *receipts) add(receipt Receipt) error {
	r.anyChange, r.newest = true, max(r.newest, receipt)
	if receipt == 0 {
		return nil
	}
	return r.bucket.Put(receipt.key(), []byte{1})
}

// prune deletes a little more than a group can add, so the cost is even.
func (r *receipts) prune() error {
	var old [][]byte
	cursor := r.bucket.Cursor()
	for key, _ := cursor.First(); key != nil && len(old) < 2*mostInGroup; key, _ = cursor.Next() {
		if Receipt(binary.BigEndian.Uint64(key))+receiptLife > r.newest {
			break
		}
		old = append(old, key)
	}
	for _, key := range old {
		if err := r.bucket.Delete(key); err != nil {
			return err
		}
	}
	return nil
}
