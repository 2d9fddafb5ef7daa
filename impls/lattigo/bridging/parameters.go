package bridging

import (
	"fmt"
	"math/bits"
	"slices"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
)

// A ringLimit is a ring degree that may be used, with its largest 128-bit modulus.
type ringLimit struct {
	Degree      uint
	ModulusBits int `json:"modulus_bits"`
}

// chooseParameters gives one prime to each level, in the smallest ring that holds `depth` of them.
// With no depth, or none that fits, the largest ring gets all that it holds.
func chooseParameters(t uint64, rings []ringLimit, depth *int) (bgv.Parameters, error) {
	var literal bgv.ParametersLiteral
	for _, ring := range rings {
		logN := bits.Len(ring.Degree) - 1
		// A product multiplies the noise by about t·n/4; the rest is room for additions.
		level := min(60, bits.Len64(t)+logN+4)
		base, special := min(60, level+20), min(60, level+4)
		levels := (ring.ModulusBits - 1 - base - special) / level
		fits := depth != nil && *depth <= levels
		if fits {
			levels = *depth
		}
		if levels >= 0 && ring.ModulusBits > base+special {
			logQ := append([]int{base}, slices.Repeat([]int{level}, levels)...)
			literal = bgv.ParametersLiteral{LogN: logN, LogQ: logQ, LogP: []int{special}, PlaintextModulus: t}
			if fits {
				break
			}
		}
	}
	if literal.LogQ == nil {
		return bgv.Parameters{}, assay.Declined(fmt.Sprintf("no 128-bit modulus at this ring_degree has room for plain_modulus %d", t))
	}
	params, err := bgv.NewParametersFromLiteral(literal)
	if err != nil {
		return params, assay.Declined(fmt.Sprintf("Lattigo has no BGV parameters for plain_modulus %d: %v", t, err))
	}
	return params, nil
}
