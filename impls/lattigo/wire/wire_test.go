package wire

import (
	"bytes"
	"encoding/binary"
	"math/rand"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tuneinsight/lattigo/v6/ring"
)

const logN = 8

// Two ciphertexts, of two limbs whose widths differ.
func message() (parts []Part, file []byte) {
	random, moduli := rand.New(rand.NewSource(1)), []uint64{Q0, 12289}
	psi := ring.ModExp(56809027156372148, 1<<(16-logN), Q0)
	for _, values := range []int{300, 44} {
		polynomials := []ring.Poly{ring.NewPoly(1<<logN, 1), ring.NewPoly(1<<logN, 1)}
		for _, polynomial := range polynomials {
			for limb, modulus := range moduli {
				for i := range polynomial.Coeffs[limb] {
					polynomial.Coeffs[limb][i] = random.Uint64() % modulus
				}
				polynomial.Coeffs[limb][0] = modulus - 1
			}
		}
		parts = append(parts, Part{Ciphertext, logN, 54, true, values, moduli, psi, polynomials, nil})
		file = parts[len(parts)-1].Append(file)
	}
	return parts, file
}

func TestAMessageComesBack(t *testing.T) {
	parts, file := message()
	if want := 2 * (32 + 8 + 2*(60+14)<<logN/8); len(file) != want {
		t.Errorf("it takes %d bytes, not %d", len(file), want)
	}
	if read, err := Read(file, Ciphertext); err != nil || !reflect.DeepEqual(read, parts) {
		t.Errorf("it came back changed (%v)", err)
	}
}

func TestASeededMessageComesBackExpandedAndOnlyWhole(t *testing.T) {
	parts, _ := message()
	part := parts[1]
	part.InSlots, part.Moduli, part.Seed = false, part.Moduli[:1], make([]byte, SeedBytes)
	file := part.Append(nil)
	read, err := Read(file, Ciphertext)
	// The first words of blocks 0 and 1 of RFC 8439's stream for a key of zeros.
	if err != nil || uint32(read[0].Polynomials[1].Coeffs[0][0]) != 0xade0b876 || uint32(read[0].Polynomials[1].Coeffs[0][1]) != 0xbee7079f {
		t.Errorf("c1 is not the seed's stream (%v)", err)
	}
	for length := range file {
		if _, err := Read(file[:length], Ciphertext); err == nil {
			t.Fatalf("%d of %d bytes were accepted", length, len(file))
		}
	}
}

func TestEveryOtherLengthIsRefused(t *testing.T) {
	_, file := message()
	longer := append(slices.Clone(file), 0)
	for length := range len(longer) + 1 {
		if _, err := Read(longer[:length], Ciphertext); (err == nil) != (length == len(file)) {
			t.Fatalf("%d of %d bytes gave %v", length, len(file), err)
		}
	}
}

func TestEachFaultIsNamed(t *testing.T) {
	_, file := message()
	word := func(value uint64) []byte { return binary.LittleEndian.AppendUint64(nil, value) }
	for _, fault := range []struct {
		at    int
		bytes []byte
		named string
	}{
		{4, []byte{2}, "version 2"},
		{5, []byte{3}, "kind 3"},
		{6, []byte{17}, "degree 2^17"},
		{8, []byte{0}, "forbids"},
		{24, word(1), "root of unity"},
		{32, word(12), "12 cannot be the modulus"},
		{40, word(Q0), "not below the modulus"},
		{len(file)/2 + 12, []byte{45}, "ciphertext 1 does not follow"},
	} {
		changed := slices.Clone(file)
		copy(changed[fault.at:], fault.bytes)
		if _, err := Read(changed, Ciphertext); err == nil || !strings.Contains(err.Error(), fault.named) {
			t.Errorf("a change at byte %d gave %v", fault.at, err)
		}
	}
}

func FuzzWhatIsAcceptedIsWrittenAlike(f *testing.F) {
	_, file := message()
	for at := range 40 {
		f.Add(slices.Concat(file[:at], []byte{file[at] ^ 1}, file[at+1:]))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		parts, err := Read(file, Ciphertext)
		var written []byte
		for _, part := range parts {
			written = part.Append(written)
		}
		if err == nil && !bytes.Equal(written, file) {
			t.Error("two files give the same message")
		}
	})
}
