package zinc

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
)

// Lattigo's basis extension has arrays of this length, and does not check it.
const mostIntegerPrimes = 32

// settings joins the parameters and the arguments of the set-up request.
type settings struct {
	Scheme       string `json:"scheme"`
	RingDegree   uint64 `json:"ring_degree"`
	PlainModulus uint64 `json:"plain_modulus"`
	ModulusBits  []int  `json:"modulus_bits"`
	ScaleBits    int    `json:"scale_bits"`
	Pivots       int    `json:"pivots"`
}

// A scheme is stock Lattigo for one parameter set: all that differs between CKKS, BFV and BGV.
type scheme struct {
	*rlwe.Parameters
	slots int
	// plain is reused by every encoding, so that no variant pays for fresh memory.
	plain *rlwe.Plaintext
	// constantTerm gives the one term of the polynomial that holds a value in every slot.
	constantTerm func(value float64) *big.Int
	encodeSlots  func(values []float64)
	decode       func(*rlwe.Plaintext) []float64
	multiply     func(a, b *rlwe.Ciphertext) (*rlwe.Ciphertext, error)
	// textbookFactor turns a ciphertext into the textbook form of its scheme.
	textbookFactor uint64
}

func newScheme(given settings) (s *scheme, err error) {
	primes, err := largestPrimes(given.ModulusBits, given.RingDegree)
	if err == nil {
		logN, q, p := bits.Len64(given.RingDegree)-1, primes[:len(primes)-1], primes[len(primes)-1:]
		switch given.Scheme {
		case "ckks":
			s, err = reals(ckks.ParametersLiteral{LogN: logN, Q: q, P: p, LogDefaultScale: given.ScaleBits})
		case "bfv", "bgv":
			literal := bgv.ParametersLiteral{LogN: logN, Q: q, P: p, PlaintextModulus: given.PlainModulus}
			s, err = integers(literal, given.Scheme == "bfv")
		default:
			err = fmt.Errorf("no scheme %q", given.Scheme)
		}
	}
	if err != nil {
		return nil, assay.Declined(fmt.Sprintf("Lattigo refuses modulus_bits %v at ring_degree %d: %v", given.ModulusBits, given.RingDegree, err))
	}
	return s, nil
}

// largestPrimes keeps within each size; Lattigo's own choice lies on both sides of a power of two.
func largestPrimes(sizes []int, ringDegree uint64) (primes []uint64, err error) {
	generators := map[int]*ring.NTTFriendlyPrimesGenerator{}
	primes = make([]uint64, len(sizes))
	for i, size := range sizes {
		if generators[size] == nil {
			generator := ring.NewNTTFriendlyPrimesGenerator(uint64(size), 2*ringDegree)
			generators[size] = &generator
		}
		if primes[i], err = generators[size].NextDownstreamPrime(); err != nil {
			return nil, err
		}
	}
	return primes, nil
}

func reals(literal ckks.ParametersLiteral) (*scheme, error) {
	params, err := ckks.NewParametersFromLiteral(literal)
	if err != nil {
		return nil, err
	}
	// Above a scale of 2^53 the default would be arbitrary precision, which is far slower.
	encoder := ckks.NewEncoder(params, 53)
	evaluator := ckks.NewEvaluator(params, nil)
	plain := ckks.NewPlaintext(params, params.MaxLevel())
	return &scheme{
		Parameters: params.GetRLWEParameters(),
		slots:      params.MaxSlots(),
		plain:      plain,
		constantTerm: func(value float64) *big.Int {
			term, _ := big.NewFloat(math.Round(math.Ldexp(value, literal.LogDefaultScale))).Int(nil)
			return term
		},
		encodeSlots: func(values []float64) { assay.Check(encoder.Encode(values, plain)) },
		decode: func(decrypted *rlwe.Plaintext) []float64 {
			values := make([]float64, params.MaxSlots())
			assay.Check(encoder.Decode(decrypted, values))
			return values
		},
		multiply:       func(a, b *rlwe.Ciphertext) (*rlwe.Ciphertext, error) { return evaluator.MulNew(a, b) },
		textbookFactor: 1,
	}, nil
}

// integers serves BFV and BGV, which in Lattigo differ only in how they multiply. Both hold m/t + e
// modulo q, so Zinc's errors need no factor t.
func integers(literal bgv.ParametersLiteral, scaleInvariant bool) (*scheme, error) {
	switch t := literal.PlaintextModulus; {
	case len(literal.Q) > mostIntegerPrimes:
		return nil, fmt.Errorf("its BFV and BGV take at most %d primes, the special one included", mostIntegerPrimes+1)
	case t >= literal.Q[0] || slices.Contains(literal.Q, t) || slices.Contains(literal.P, t):
		return nil, fmt.Errorf("plain_modulus %d must be below the first prime and unlike the others; give each at least %d bits", t, bits.Len64(t)+2)
	}
	params, err := bgv.NewParametersFromLiteral(literal)
	if err != nil {
		return nil, err
	}
	encoder, evaluator := bgv.NewEncoder(params), bgv.NewEvaluator(params, nil)
	plain := bgv.NewPlaintext(params, params.MaxLevel())
	q, t := params.QBigInt(), new(big.Int).SetUint64(literal.PlaintextModulus)
	tInverse := new(big.Int).ModInverse(t, q)
	centred := func(value float64) int64 {
		if value != math.Trunc(value) {
			panic(fmt.Sprintf("BFV and BGV hold integers, not %v", value))
		}
		return int64(math.Remainder(value, float64(literal.PlaintextModulus)))
	}
	s := &scheme{
		Parameters:   params.GetRLWEParameters(),
		slots:        params.MaxSlots(),
		plain:        plain,
		constantTerm: func(value float64) *big.Int { return new(big.Int).Mul(big.NewInt(centred(value)), tInverse) },
		encodeSlots:  func(values []float64) { assay.Check(encoder.Encode(convert(values, centred), plain)) },
		decode: func(decrypted *rlwe.Plaintext) []float64 {
			values := make([]uint64, params.MaxSlots())
			assay.Check(encoder.Decode(decrypted, values))
			return convert(values, func(value uint64) float64 { return float64(centred(float64(value))) })
		},
		multiply:       func(a, b *rlwe.Ciphertext) (*rlwe.Ciphertext, error) { return evaluator.MulNew(a, b) },
		textbookFactor: literal.PlaintextModulus,
	}
	if scaleInvariant {
		s.multiply = func(a, b *rlwe.Ciphertext) (*rlwe.Ciphertext, error) { return evaluator.MulScaleInvariantNew(a, b) }
		s.textbookFactor = new(big.Int).Mod(new(big.Int).Neg(q), t).Uint64()
	}
	return s, nil
}

// encode puts the value in every slot. Lattigo's encoders would spend an FFT and an NTT on that,
// which would blur every ratio.
func (s *scheme) encode(value float64) *rlwe.Plaintext {
	term := s.constantTerm(value)
	for i, limb := range s.plain.Value.Coeffs {
		residue := new(big.Int).Mod(term, new(big.Int).SetUint64(s.RingQ().SubRings[i].Modulus)).Uint64()
		for j := range limb {
			limb[j] = residue
		}
	}
	return s.plain
}

func (s *scheme) newCiphertext() *rlwe.Ciphertext {
	c := rlwe.NewCiphertext(s, 1, s.MaxLevel())
	*c.MetaData = *s.plain.MetaData
	return c
}

// combine applies a ring operation to both polynomials: c = c ∘ other.
func combine(operation func(a, b, result ring.Poly), c, other *rlwe.Ciphertext) {
	for j, polynomial := range c.Value {
		operation(polynomial, other.Value[j], polynomial)
	}
}

func convert[From, To any](values []From, each func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = each(value)
	}
	return converted
}
