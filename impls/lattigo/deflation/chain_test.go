package deflation

import (
	"testing"

	"github.com/tuneinsight/lattigo/v6/utils/bignum"

	"fhe-assay/lattigo/wire"
)

func TestEveryChainAtThePapersDegreeIsWithinTheSecurityLimits(t *testing.T) {
	check := func(s settings, plan chainPlan) {
		params := bootstrappingParameters(s, plan).BootstrappingParameters
		if dense, sparse := params.LogQP(), sparseParameters(params).LogQP(); dense > 1747 || sparse > 349 {
			t.Errorf("%v at scale 2^%d has keys of %.0f and %.0f bits", plan, s.LogScale, dense, sparse)
		}
		if params.Q()[0] != wire.Q0 || (format{params, s.LogScale}).psi() != 56809027156372148 {
			t.Errorf("%v at scale 2^%d: the first prime or its root is not the documented one", plan, s.LogScale)
		}
	}
	for logScale := minLogScale; logScale <= maxLogScale; logScale++ {
		s := settings{RingDegree: 1 << 16, LogScale: logScale}
		check(s, preciseChain(s))
	}
	deepest := network{activation: bignum.NewPolynomial(bignum.Chebyshev, make([]float64, 128), [2]float64{-1, 1})}
	check(settings{RingDegree: 1 << 16, LogScale: 50}, deepest.chain())
}
