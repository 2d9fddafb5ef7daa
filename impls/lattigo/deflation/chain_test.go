package deflation

import (
	"testing"

	"fhe-assay/lattigo/wire"
)

func TestEveryChainAtThePapersDegreeIsWithinTheSecurityLimits(t *testing.T) {
	for logScale := minLogScale; logScale <= maxLogScale; logScale++ {
		params := bootstrappingParameters(settings{RingDegree: 1 << 16, LogScale: logScale}).BootstrappingParameters
		if dense, sparse := params.LogQP(), sparseParameters(params).LogQP(); dense > 1747 || sparse > 349 {
			t.Errorf("at scale 2^%d the keys have %.0f and %.0f bits", logScale, dense, sparse)
		}
		if params.Q()[0] != wire.Q0 || (format{params, logScale}).psi() != 56809027156372148 {
			t.Errorf("at scale 2^%d the first prime or its root is not the documented one", logScale)
		}
	}
}
