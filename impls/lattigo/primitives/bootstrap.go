package primitives

import (
	"math"
	"runtime/debug"
	"slices"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	"github.com/tuneinsight/lattigo/v6/utils"
)

// setUpBootstrap takes Lattigo's default circuit, which leaves `depth` levels after it.
func (s *scheme) setUpBootstrap(reply *assay.Reply) error {
	if s.ScaleBits > widestPrime-bootstrapping.DefaultLogMessageRatio {
		return assay.Declined("Lattigo's default bootstrap takes a scale_bits of at most 52")
	}
	secretKind := ring.Ternary{H: s.HammingWeight}
	residual, err := ckks.NewParametersFromLiteral(ckks.ParametersLiteral{
		LogN: s.logN(), LogQ: slices.Concat([]int{widestPrime}, s.ModulusBits[1:]), LogP: []int{widestPrime + 1},
		LogDefaultScale: s.ScaleBits, Xs: secretKind,
	})
	if err != nil {
		return refusal(err)
	}
	literal := bootstrapping.ParametersLiteral{LogN: utils.Pointy(s.logN()), Xs: secretKind}
	params, err := bootstrapping.NewParametersFromLiteral(residual, literal)
	if err != nil {
		return refusal(err)
	}
	// The default number of special primes heeds no limit.
	if literal.LogP, err = s.specialPrimes(params.BootstrappingParameters.LogQi()); err != nil {
		return err
	}
	params = assay.Must(bootstrapping.NewParametersFromLiteral(residual, literal))

	debug.SetGCPercent(25) // By default, garbage may grow as large as the keys.
	s.holdReals(residual)
	secret := s.keyPair(reply)
	var keys *bootstrapping.EvaluationKeys
	reply.Time("keygen", func() { keys, _, err = params.GenEvaluationKeys(secret) })
	if err != nil {
		return err
	}
	reply.Metrics["key_bytes"] += float64(keys.BinarySize())
	reply.Time("setup", func() { s.bootstrapper = assay.Must(bootstrapping.NewEvaluator(params, keys)) })
	s.eval = s.bootstrapper.Evaluator

	whole := params.BootstrappingParameters
	report(whole.Parameters, s.HammingWeight, reply)
	reply.Key(assay.RLWEKey{
		Label: "key for raising the modulus", RingDegree: whole.N(), Secret: "sparse", HammingWeight: params.EphemeralSecretWeight,
		ModulusBits: math.Log2(float64(whole.Q()[0]) * float64(whole.P()[0])), ErrorStddev: whole.NoiseFreshSK(),
	})
	return nil
}
