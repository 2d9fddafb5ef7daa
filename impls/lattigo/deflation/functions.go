package deflation

import (
	"fmt"
	"math/big"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/utils/bignum"

	"fhe-assay/kit/assay"
)

// A function is what `offload` evaluates: one of the two is given.
type function struct {
	Polynomial []float64 // from the constant term up
	Window     []float64
	Prescale   uint64 // for its bootstrap, if any
}

func (f function) check() error {
	if (len(f.Polynomial) == 3) == (len(f.Window) > 0) {
		return fmt.Errorf("give either 3 coefficients or a window, not %v and %v", f.Polynomial, f.Window)
	}
	return nil
}

// apply returns f(x) at exactly the scale `target`.
func (e engine) apply(f function, x *rlwe.Ciphertext, target rlwe.Scale) *rlwe.Ciphertext {
	e.dropTo(x, decodeLevels+functionLevels)
	if len(f.Window) == 0 {
		return e.polynomial(x, f.Polynomial, target)
	}
	sum := e.weighted(x, f.Window[0], target)
	for _, weight := range f.Window[1:] {
		assay.Check(e.Rotate(x, 1, x))
		assay.Check(e.Add(sum, e.weighted(x, weight, target), sum))
	}
	assay.Check(e.Rescale(sum, sum))
	return sum
}

func (e engine) polynomial(x *rlwe.Ciphertext, coefficients []float64, target rlwe.Scale) *rlwe.Ciphertext {
	p := bignum.NewPolynomial(bignum.Monomial, coefficients, nil)
	return assay.Must(e.Mod1Evaluator.PolynomialEvaluator.Evaluate(x, p, target))
}

// weighted is weight·x, at the scale that one rescaling turns into `target`.
func (e engine) weighted(x *rlwe.Ciphertext, weight float64, target rlwe.Scale) *rlwe.Ciphertext {
	scale := target.Mul(e.prime(x.Level()))
	ratio := scale.Div(x.Scale).Value
	integer, _ := new(big.Float).Mul(&ratio, big.NewFloat(weight)).Int(nil)
	product := assay.Must(e.MulNew(x, integer))
	product.Scale = scale
	return product
}
