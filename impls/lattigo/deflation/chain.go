package deflation

import (
	"math"
	"math/big"
	"slices"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/dft"
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/mod1"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"

	"fhe-assay/kit/assay"
	"fhe-assay/lattigo/wire"
)

// The server's chain, from the bottom: q0, the levels that a small bootstrap leaves, those of
// EvalMod, and those of CoeffsToSlots. At the largest Δ, each plan has 1738 bits with the special primes,
// and 128-bit security allows 1747 at N = 2^16.
const (
	encodeLevels   = 4 // CoeffsToSlots
	decodeLevels   = 3 // SlotsToCoeffs
	functionLevels = 2
	freshLevel     = decodeLevels + functionLevels + decodeLevels // `naive` decodes twice
	specialPrimes  = 6

	// With 32 non-zero coefficients in the key of the modulus raise, the multiples of q0 pass
	// modRange with a chance that Lattigo puts below 2^-138.
	sparseWeight = 32
	modRange     = 16

	// Any default scale above 2^53 makes Lattigo encode with big floats, many times more slowly.
	// Every ciphertext here carries its own scale instead.
	float64Bits = 53

	// Each bit less costs two bits of precision; one more would pass the security limit.
	minLogScale, maxLogScale = 50, 54
)

// A primeSource hands out distinct NTT primes, each just below a power of two.
type primeSource struct {
	logN  int
	taken []uint64
}

func newChain(logN int) *primeSource { return &primeSource{logN, []uint64{wire.Q0}} }

func (s *primeSource) add(count, bits int) {
	candidates := ring.NewNTTFriendlyPrimesGenerator(uint64(bits), 2<<s.logN)
	for goal := len(s.taken) + count; len(s.taken) < goal; {
		if prime := assay.Must(candidates.NextDownstreamPrime()); !slices.Contains(s.taken, prime) {
			s.taken = append(s.taken, prime)
		}
	}
}

func newParameters(logN int, q, p []uint64) (ckks.Parameters, error) {
	return ckks.NewParametersFromLiteral(ckks.ParametersLiteral{LogN: logN, Q: q, P: p, LogDefaultScale: float64Bits})
}

// A chainPlan is what a workload asks of the chain.
type chainPlan struct {
	FreshLevel    int // after a small bootstrap
	DecodeLevel   int // the highest at which SlotsToCoeffs starts
	EncodeBits    int // of each prime of CoeffsToSlots
	ArcsineDegree int
}

// Lattigo's arcsine option lets a message be large beside q0, and so beside the bootstrap's noise.
// Unencoded values are that large already; encoded ones get there by engine.prescale.
func preciseChain(s settings) chainPlan {
	return chainPlan{FreshLevel: freshLevel, DecodeLevel: freshLevel, EncodeBits: s.LogScale + 1, ArcsineDegree: 7}
}

func bootstrappingParameters(s settings, plan chainPlan) bootstrapping.Parameters {
	evalMod := mod1.ParametersLiteral{
		LogScale: 60, LogMessageRatio: 60 - s.LogScale,
		Mod1Type: mod1.CosDiscrete, K: modRange, Mod1Degree: 31, DoubleAngle: 3, Mod1InvDegree: plan.ArcsineDegree,
	}
	evalMod.LevelQ = plan.FreshLevel + evalMod.Depth()

	chain := newChain(s.logN())
	chain.add(plan.FreshLevel, s.LogScale)
	chain.add(evalMod.Depth(), 60)
	chain.add(encodeLevels, plan.EncodeBits)
	limbs := len(chain.taken)
	chain.add(specialPrimes, 61)
	params := assay.Must(newParameters(s.logN(), chain.taken[:limbs], chain.taken[limbs:]))

	transform := func(way dft.Type, level, depth int) dft.MatrixLiteral {
		return dft.MatrixLiteral{
			Type: way, Format: dft.SplitRealAndImag, LogSlots: params.LogMaxSlots(), LogBSGSRatio: 1,
			LevelQ: level, LevelP: params.MaxLevelP(), Levels: slices.Repeat([]int{1}, depth),
		}
	}
	decode := transform(dft.HomomorphicDecode, plan.DecodeLevel, decodeLevels)
	// Lattigo would fold the ratio of its default scale to Δ into this matrix.
	decode.Scaling = big.NewFloat(math.Exp2(float64(s.LogScale - float64Bits)))
	return bootstrapping.Parameters{
		ResidualParameters:      params,
		BootstrappingParameters: params,
		CoeffsToSlotsParameters: transform(dft.HomomorphicEncode, params.MaxLevel(), encodeLevels),
		Mod1ParametersLiteral:   evalMod,
		SlotsToCoeffsParameters: decode,
		EphemeralSecretWeight:   sparseWeight,
		CircuitOrder:            bootstrapping.DecodeThenModUp,
	}
}

// sparseParameters is the only modulus at which the sparse key encrypts anything.
func sparseParameters(params ckks.Parameters) ckks.Parameters {
	return assay.Must(newParameters(params.LogN(), params.Q()[:1], params.P()[:1]))
}

func describeKey(params ckks.Parameters) assay.RLWEKey {
	return assay.RLWEKey{
		Label: "secret key", Secret: "ternary", RingDegree: params.N(), ModulusBits: params.LogQP(),
		ErrorStddev: params.Xe().(ring.DiscreteGaussian).Sigma,
	}
}

func powerOfTwo(exponent int) rlwe.Scale { return rlwe.NewScale(math.Exp2(float64(exponent))) }
