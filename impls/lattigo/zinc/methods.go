package zinc

import (
	"crypto/rand"
	"fmt"
	"math"
	"math/big"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/utils/sampling"
)

// A method is a variant with its precomputation done.
type method struct {
	// capacity is how many values one ciphertext holds.
	capacity int
	// offline, if there is one, does the work on `c` that needs no value.
	offline func(c *rlwe.Ciphertext)
	encrypt func(values []float64, c *rlwe.Ciphertext)
}

func (w *workload) newMethod(variant string) (method, error) {
	encryptor := rlwe.NewEncryptor(w.scheme, w.keyFor(variant))
	switch variant {
	case "vanilla", "symmetric":
		return method{capacity: 1, encrypt: func(values []float64, c *rlwe.Ciphertext) {
			assay.Check(encryptor.Encrypt(w.encode(values[0]), c))
		}}, nil
	case "packed":
		return method{capacity: w.slots, encrypt: func(values []float64, c *rlwe.Ciphertext) {
			w.encodeSlots(values)
			assay.Check(encryptor.Encrypt(w.plain, c))
		}}, nil
	case "pool":
		return pool(w.scheme, encryptor), nil
	case "zinc":
		return zinc(w.scheme, encryptor), nil
	case "rache":
		return rache(w.scheme, encryptor, w.pivots), nil
	}
	return method{}, assay.Declined(fmt.Sprintf("there is no variant %q", variant))
}

// zinc is Algorithm 1 of the paper. INSECURE: two ciphertexts give away the difference of their
// values.
func zinc(s *scheme, encryptor *rlwe.Encryptor) method {
	ringQ := s.RingQ()
	zero, e := assay.Must(encryptor.EncryptNew(s.encode(0))), ringQ.NewPoly()
	chi := assay.Must(ring.NewSampler(assay.Must(sampling.NewPRNG()), ringQ, s.Xe(), false))
	return method{capacity: 1, encrypt: func(m []float64, c *rlwe.Ciphertext) {
		for j, cj := range c.Value {
			chi.Read(e)
			ringQ.NTT(e, e)
			ringQ.Add(zero.Value[j], e, cj)
		}
		ringQ.Add(c.Value[0], s.encode(m[0]).Value, c.Value[0])
	}}
}

// rache uses radix 2: the digits are added as plaintexts, and the pivots only randomise.
// INSECURE: every mask is a linear combination of the same few.
func rache(s *scheme, encryptor *rlwe.Encryptor, count int) method {
	zero := assay.Must(encryptor.EncryptNew(s.encode(0)))
	powers, pivots := make([]ring.Poly, count), make([]*rlwe.Ciphertext, count)
	for i := range pivots {
		power := s.encode(math.Ldexp(1, i))
		powers[i], pivots[i] = *power.Value.CopyNew(), assay.Must(encryptor.EncryptNew(power))
	}
	add, subtract := s.RingQ().Add, s.RingQ().Sub
	bound := new(big.Int).Lsh(big.NewInt(1), uint(count))
	return method{capacity: 1, encrypt: func(values []float64, c *rlwe.Ciphertext) {
		digits, accuracy := big.NewFloat(values[0]).Int(nil)
		if accuracy != big.Exact || digits.Sign() < 0 || digits.Cmp(bound) >= 0 {
			panic(fmt.Sprintf("%v is no sum of Rache's %d pivots", values[0], count))
		}
		coins := assay.Must(rand.Int(rand.Reader, bound))
		c.Copy(zero)
		for i, power := range powers {
			if digits.Bit(i) == 1 {
				add(c.Value[0], power, c.Value[0])
			}
		}
		// Each coin adds an encryption of zero: the cached one, then Enc(2^i) - 2 Enc(2^(i-1)).
		if coins.Bit(0) == 1 {
			combine(add, c, zero)
		}
		for i := 1; i < count; i++ {
			if coins.Bit(i) == 1 {
				combine(add, c, pivots[i])
				combine(subtract, c, pivots[i-1])
				combine(subtract, c, pivots[i-1])
			}
		}
	}}
}

func pool(s *scheme, encryptor *rlwe.Encryptor) method {
	var unused *rlwe.Ciphertext
	offline := func(c *rlwe.Ciphertext) {
		assay.Check(encryptor.EncryptZero(c))
		unused = c
	}
	return method{1, offline, func(values []float64, c *rlwe.Ciphertext) {
		if c != unused {
			panic("an encryption of zero may be used only once")
		}
		unused = nil
		s.RingQ().Add(c.Value[0], s.encode(values[0]).Value, c.Value[0])
	}}
}
