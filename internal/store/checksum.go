package store

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
)

// bbolt checks its pages' structure but not their contents, so each record
// ends with a checksum of its key and value.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, value)
}

// seal returns a copy of value with its checksum. It leaves nil, a deletion, as it is.
func seal(key, value []byte) []byte {
	if value == nil {
		return nil
	}
	sealed := append(make([]byte, 0, len(value)+crc32.Size), value...)
	return binary.BigEndian.AppendUint32(sealed, checksum(key, value))
}

func unseal(key, sealed []byte) ([]byte, error) {
	end := len(sealed) - crc32.Size
	if end < 0 || len(key) < serverLength || binary.BigEndian.Uint32(sealed[end:]) != checksum(key, sealed[:end]) {
		return nil, fmt.Errorf("record %.40x fails its checksum", key)
	}
	return sealed[:end:end], nil
}
