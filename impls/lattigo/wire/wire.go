// Package wire reads and writes the key and ciphertext files of docs/wire-format.md.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/tuneinsight/lattigo/v6/ring"
)

// Q0 is the first prime of every file.
const Q0 = 1<<60 - 1<<18 + 1

// Kind says what a file holds.
type Kind uint8

// The kinds, by their numbers in the header.
const (
	Ciphertext Kind = iota + 1
	PublicKey
	SecretKey
)

// A Part is a key, or one ciphertext of a message.
type Part struct {
	Kind           Kind
	LogN, LogScale int
	InSlots        bool
	Values         int // of the message, in this ciphertext and all that follow
	Moduli         []uint64
	Psi            uint64
	Polynomials    []ring.Poly
	Seed           []byte // if not nil, it is sent in place of c1
}

type header struct {
	Magic                           [4]byte
	Version                         uint8
	Kind                            Kind
	LogN, LogScale, Limbs, Encoding uint8
	Reserved                        uint16
	Values                          uint32
	Modulus, Psi                    uint64
}

const fullVersion, seededVersion = 1, 2

var magic = [4]byte{'B', 'D', 'F', 'L'}

// Append adds the part's bytes to a file's.
func (p Part) Append(file []byte) []byte {
	h := header{magic, fullVersion, p.Kind, uint8(p.LogN), uint8(p.LogScale), uint8(len(p.Moduli)), 0, 0,
		uint32(p.Values), p.Moduli[0], p.Psi}
	if p.InSlots {
		h.Encoding = 1
	}
	polynomials := p.Polynomials
	if p.Seed != nil {
		h.Version, polynomials = seededVersion, polynomials[:1]
	}
	file, _ = binary.Append(file, binary.LittleEndian, h)
	file = append(file, p.Seed...)
	file, _ = binary.Append(file, binary.LittleEndian, p.Moduli[1:])
	for limb, modulus := range p.Moduli {
		for _, polynomial := range polynomials {
			file = pack(file, polynomial.Coeffs[limb], uint(bits.Len64(modulus)))
		}
	}
	return file
}

// Read accepts exactly one whole key or message of this kind.
func Read(file []byte, kind Kind) (parts []Part, err error) {
	for {
		var part Part
		if part, file, err = readPart(file, kind); err != nil {
			return nil, err
		}
		if len(parts) > 0 && !part.follows(parts[len(parts)-1]) {
			return nil, fmt.Errorf("the header of ciphertext %d does not follow from the first", len(parts))
		}
		if parts = append(parts, part); part.Values <= 1<<part.LogN {
			break
		}
	}
	if len(file) > 0 {
		return nil, fmt.Errorf("it is %d bytes longer than its header says", len(file))
	}
	return parts, nil
}

func (p Part) follows(previous Part) bool {
	return p.LogN == previous.LogN && p.LogScale == previous.LogScale && p.Psi == previous.Psi &&
		p.InSlots == previous.InSlots && len(p.Seed) == len(previous.Seed) && slices.Equal(p.Moduli, previous.Moduli) &&
		p.Values == previous.Values-1<<p.LogN
}

var errTruncated = errors.New("it is shorter than its header says")

func (h header) check(kind Kind) error {
	switch {
	case h.Magic != magic || h.Version != fullVersion && h.Version != seededVersion:
		return fmt.Errorf("it starts with %q and version %d, not %q and 1 or 2", h.Magic, h.Version, magic)
	case h.Kind != kind:
		return fmt.Errorf("it is of kind %d, not %d", h.Kind, kind)
	case h.LogN < 8 || h.LogN > 16 || h.LogScale > 58 || h.Modulus != Q0:
		return fmt.Errorf("degree 2^%d, scale 2^%d or modulus %d is not allowed", h.LogN, h.LogScale, h.Modulus)
	case h.Limbs == 0 || h.Encoding > 1 || h.Reserved != 0 || kind != Ciphertext && (h.Values != 0 || h.Encoding != 0):
		return errors.New("a header field has a value that the format forbids")
	case h.Version == seededVersion && (kind != Ciphertext || h.Limbs != 1 || h.Encoding != 0):
		return errors.New("version 2 is only for unencoded ciphertexts of one limb")
	case h.Psi >= Q0 || ring.ModExp(h.Psi, 1<<h.LogN, Q0) != Q0-1:
		return fmt.Errorf("psi (%d) is not a primitive 2N-th root of unity", h.Psi)
	}
	return nil
}

func readPart(file []byte, kind Kind) (Part, []byte, error) {
	var h header
	used, err := binary.Decode(file, binary.LittleEndian, &h)
	if err != nil {
		return Part{}, nil, errTruncated
	}
	if err = h.check(kind); err != nil {
		return Part{}, nil, err
	}
	moduli := append([]uint64{Q0}, make([]uint64, h.Limbs-1)...)
	if _, err = binary.Decode(file[used:], binary.LittleEndian, moduli[1:]); err != nil {
		return Part{}, nil, errTruncated
	}
	file = file[used+8*len(moduli[1:]):]
	polynomials := make([]ring.Poly, 2)
	var seed []byte
	if h.Version == seededVersion {
		if len(file) < SeedBytes {
			return Part{}, nil, errTruncated
		}
		seed, file = file[:SeedBytes], file[SeedBytes:]
	}
	if kind == SecretKey || seed != nil {
		polynomials = polynomials[:1]
	}
	for _, modulus := range moduli {
		width := uint(bits.Len64(modulus))
		if modulus%(2<<h.LogN) != 1 || modulus == 1 || width > 61 {
			return Part{}, nil, fmt.Errorf("%d cannot be the modulus of an NTT of degree 2^%d", modulus, h.LogN)
		}
		size := int(width) << h.LogN / 8
		for i := range polynomials {
			if len(file) < size {
				return Part{}, nil, errTruncated
			}
			coefficients := unpack(file[:size], width)
			if slices.Max(coefficients) >= modulus {
				return Part{}, nil, errors.New("a coefficient is not below the modulus")
			}
			polynomials[i].Coeffs, file = append(polynomials[i].Coeffs, coefficients), file[size:]
		}
	}
	if seed != nil {
		polynomials = append(polynomials, ring.NewPoly(1<<h.LogN, 0))
		Expand(seed, polynomials[1].Coeffs[0])
	}
	return Part{kind, int(h.LogN), int(h.LogScale), h.Encoding == 1, int(h.Values), moduli, h.Psi, polynomials, seed}, file, nil
}

// A polynomial has a multiple of 64 coefficients, so it always fills whole words.
func pack(file []byte, coefficients []uint64, width uint) []byte {
	var word uint64
	var filled uint
	for _, c := range coefficients {
		word |= c << filled
		if filled += width; filled >= 64 {
			file = binary.LittleEndian.AppendUint64(file, word)
			filled -= 64
			word = c >> (width - filled)
		}
	}
	return file
}

func unpack(packed []byte, width uint) []uint64 {
	coefficients := make([]uint64, 8*uint(len(packed))/width)
	var word uint64
	var left uint
	for i := range coefficients {
		c := word
		if left < width {
			word, packed = binary.LittleEndian.Uint64(packed), packed[8:]
			c |= word << left
			word >>= width - left
			left += 64
		} else {
			word >>= width
		}
		left -= width
		coefficients[i] = c & (1<<width - 1)
	}
	return coefficients
}
