package wire

import (
	"encoding/binary"

	"golang.org/x/crypto/chacha20"
)

// SeedBytes is the length of the seed that stands for c1 in version 2.
const SeedBytes = chacha20.KeySize

// Expand fills c1 from its seed.
func Expand(seed []byte, c1 []uint64) {
	const blockBytes, lanes = 64, 16
	cipher, err := chacha20.NewUnauthenticatedCipher(seed, make([]byte, chacha20.NonceSize))
	if err != nil {
		panic(err) // Only a seed of another length does this.
	}
	var stream [2 * lanes * blockBytes]byte
	for start := 0; start < len(c1); start += lanes * lanes {
		clear(stream[:])
		cipher.XORKeyStream(stream[:], stream[:])
		for i := range lanes * lanes {
			at := i%lanes*blockBytes + i/lanes*4
			low, high := binary.LittleEndian.Uint32(stream[at:]), binary.LittleEndian.Uint32(stream[len(stream)/2+at:])
			c1[start+i] = (uint64(high>>4)<<32 | uint64(low)) % Q0
		}
	}
}
