package primitives

import (
	"fmt"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/utils/bignum"
)

// An operation has its operands and its receivers, so that a call need allocate nothing.
type operation func() *rlwe.Ciphertext

func (s *scheme) newOperation(variant string, a *rlwe.Ciphertext, second []float64) (operation, error) {
	// Receivers are copies, as the pages of new ciphertexts would first be touched in the timed region.
	out := a.CopyNew()
	into := func(work func() error) (operation, error) {
		return func() *rlwe.Ciphertext { assay.Check(work()); return out }, nil
	}
	switch variant {
	case "rotate":
		element := s.params.GaloisElement(1)
		return into(func() error { return s.eval.Automorphism(a, element, out) })
	case "multiply-plain":
		plain := s.encode(second)
		return into(func() error { return s.eval.Mul(a, plain, out) })
	case "bootstrap":
		return func() *rlwe.Ciphertext { return assay.Must(s.bootstrapper.Bootstrap(a.CopyNew())) }, nil
	}
	b := s.encrypt(second)
	switch variant {
	case "add":
		return into(func() error { return s.eval.Add(out, b, out) })
	case "multiply":
		return s.multiplication(a, b, s.Scheme == "ckks"), nil
	case "dot-product":
		return s.dotProduct(a, b), nil
	case "compare":
		return s.comparison(a, b, out), nil
	}
	return nil, assay.Declined(fmt.Sprintf("Lattigo has no call for %q", variant))
}

func (s *scheme) multiplication(a, b *rlwe.Ciphertext, rescales bool) operation {
	product, rescaled := a.CopyNew(), a.CopyNew()
	return func() *rlwe.Ciphertext {
		assay.Check(s.eval.MulRelin(a, b, product))
		if !rescales {
			return product
		}
		assay.Check(s.eval.Rescale(product, rescaled))
		return rescaled
	}
}

// dotProduct makes the rotations of InnerSum, which would decompose the sum once more than needed.
func (s *scheme) dotProduct(a, b *rlwe.Ciphertext) operation {
	multiply, rotated, elements := s.multiplication(a, b, s.Scheme != "bfv"), a.CopyNew(), s.summingElements()
	return func() *rlwe.Ciphertext {
		total := multiply()
		for _, element := range elements {
			assay.Check(s.eval.Automorphism(total, element, rotated))
			assay.Check(s.eval.Add(total, rotated, total))
		}
		return total
	}
}

// comparison gives the sign of b - a.
func (s *scheme) comparison(a, b, difference *rlwe.Ciphertext) operation {
	var stages []bignum.Polynomial
	for _, coefficients := range s.Sign {
		stage := bignum.NewPolynomial(bignum.Chebyshev, coefficients, [2]float64{-1, 1})
		stage.IsEven = false // It then skips the even terms.
		stages = append(stages, stage)
	}
	return func() *rlwe.Ciphertext {
		assay.Check(s.eval.Sub(b, a, difference))
		x := difference
		for _, stage := range stages {
			x = assay.Must(s.polynomials.Evaluate(x, stage, a.Scale))
		}
		return x
	}
}

// chain multiplies `depth` times: by the factor in CKKS, and otherwise by the ciphertext itself.
func (s *scheme) chain(x, factor *rlwe.Ciphertext) *rlwe.Ciphertext {
	if s.bootstrapper != nil {
		x = assay.Must(s.bootstrapper.Bootstrap(x))
	}
	for range s.Depth {
		if s.Scheme != "ckks" {
			factor = x
		}
		x = s.multiplication(x, factor, s.Scheme != "bfv")()
	}
	return x
}
