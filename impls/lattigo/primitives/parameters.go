package primitives

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

const widestPrime = 60

// settings holds the parameters and the arguments of a set-up.
type settings struct {
	Scheme        string
	RingDegree    uint `json:"ring_degree"`
	Depth, Digits int
	ModulusBits   []int  `json:"modulus_bits"`
	ModulusLimit  int    `json:"modulus_limit"`
	ScaleBits     int    `json:"scale_bits"`
	PlainModulus  uint64 `json:"plain_modulus"`
	HammingWeight int    `json:"hamming_weight"`
	MostDigits    int    `json:"most_digits"`
	Sign          [][]float64
}

func (s settings) logN() int { return bits.Len(s.RingDegree) - 1 }

// specialPrimes gives the sizes of those that switch keys most cheaply within the limit. Lattigo
// puts as many primes into a digit as there are special ones, which must cover each digit.
func (s settings) specialPrimes(logQ []int) ([]int, error) {
	var best []int
	least, room := math.MaxInt, s.ModulusLimit-sum(logQ)
	for count := 1; count <= len(logQ); count++ {
		size, widestDigit := min(widestPrime, room/count), 0
		for digit := range slices.Chunk(logQ, count) {
			widestDigit = max(widestDigit, sum(digit))
		}
		wanted := s.Digits == 0 || count == ceilDiv(len(logQ), s.Digits)
		wanted = wanted && (s.MostDigits == 0 || ceilDiv(len(logQ), count) <= s.MostDigits)
		if cost := switchingCost(s.logN(), len(logQ), count); wanted && count*size >= widestDigit && cost < least {
			best, least = slices.Repeat([]int{size}, count), cost
		}
	}
	if best == nil {
		return nil, assay.Declined(fmt.Sprintf(
			"Lattigo's %d bits of modulus leave too little of the limit of %d for special primes; take a larger ring, less depth or more `digits`", sum(logQ), s.ModulusLimit))
	}
	return best, nil
}

// switchingCost counts modular products for each coefficient.
func switchingCost(logN, primes, special int) int {
	digits, all := ceilDiv(primes, special), primes+special
	transforms := (digits + 2) * all * logN / 2
	conversions := primes*primes + 2*special*primes
	return transforms + conversions + 2*digits*all
}

func report(params rlwe.Parameters, weight int, reply *assay.Reply) {
	key := assay.RLWEKey{
		Label: "secret key", RingDegree: params.N(), ModulusBits: params.LogQP(), Secret: "ternary", ErrorStddev: params.NoiseFreshSK(),
	}
	if weight > 0 {
		key.Secret, key.HammingWeight = "sparse", weight
	}
	reply.Key(key)
	reply.Metrics["modulus_bits"] = math.Round(params.LogQ())
	reply.Metrics["primes"] = float64(params.QCount())
	reply.Metrics["special_bits"] = math.Round(params.LogP())
	reply.Metrics["special_primes"] = float64(params.PCount())
	reply.Metrics["digits"] = float64(params.BaseRNSDecompositionVectorSize(params.MaxLevelQ(), params.MaxLevelP()))
}

func refusal(err error) error {
	return assay.Declined(fmt.Sprintf("Lattigo refuses the parameters: %v", err))
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func sum(values []int) (total int) {
	for _, value := range values {
		total += value
	}
	return total
}
