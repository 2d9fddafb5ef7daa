package deflation

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	"github.com/tuneinsight/lattigo/v6/utils/bignum"

	"fhe-assay/kit/assay"
)

// A network is the program of `inference`. Each layer sums its terms and its bias, and all but the
// last then apply the activation.
type network struct {
	Layers     [][]term
	biases     [][]float64
	activation bignum.Polynomial
}

// A term is a matrix times the image (source 0) or an earlier activation.
type term struct {
	Source        int
	Before, After []int // for each diagonal: rotations of the source, and then of the sum so far
	Folds         []int
	diagonals     [][]float64
}

func readNetwork(setup *assay.Request) (*network, error) {
	n := new(network)
	coefficients, err := assay.Input[float64](setup, "activation")
	if err = errors.Join(err, setup.DecodeArgs(n)); err != nil {
		return nil, err
	}
	n.activation = bignum.NewPolynomial(bignum.Chebyshev, coefficients.Data, [2]float64{-1, 1})
	for i, layer := range n.Layers {
		bias, err := assay.Input[float64](setup, fmt.Sprintf("bias_%d", i))
		if err != nil {
			return nil, err
		}
		n.biases = append(n.biases, bias.Data)
		for j := range layer {
			diagonals, err := assay.Input[float64](setup, fmt.Sprintf("diagonals_%d_%d", i, j))
			if err != nil {
				return nil, err
			}
			layer[j].diagonals = slices.Collect(slices.Chunk(diagonals.Data, diagonals.Shape[1]))
		}
	}
	return n, nil
}

// activationLevel leaves one level, for the next layer's matrices, above those that decode.
func (n *network) activationLevel() int {
	return decodeLevels + 1 + bits.Len(uint(n.activation.Degree()))
}

// chain has a level more, so that an upload needs no bootstrap before its first activation. Values
// are 2^-10 of q0 or less, where the sine keeps 17 bits without an arcsine, and more on small ones.
func (n *network) chain() chainPlan {
	return chainPlan{FreshLevel: n.activationLevel() + 1, DecodeLevel: decodeLevels, EncodeBits: 58}
}

// rotations gives each the level that it is applied at.
func (n *network) rotations() map[int]int {
	levels := map[int]int{}
	for _, t := range slices.Concat(n.Layers...) {
		level := decodeLevels + 1
		if t.Source == 0 {
			level = n.chain().FreshLevel
		}
		for _, step := range slices.Concat(t.Before, t.After, t.Folds) {
			levels[step] = max(levels[step], level)
		}
	}
	delete(levels, 0)
	return levels
}

func (e engine) infer(n *network, upload *rlwe.Ciphertext, t technique) *rlwe.Ciphertext {
	values := []*rlwe.Ciphertext{upload}
	if !t.inSlots {
		values[0] = e.evalMod(e.raise(upload)[0])
	}
	last := len(n.Layers) - 1
	var x *rlwe.Ciphertext
	e.reply.Time("function", func() {
		for i := range last {
			if x = e.layer(n, i, values, e.answerScale(unencoded)); x.Level() < n.activationLevel() {
				x = e.refresh(x)
				e.reply.Metrics["bootstraps"]++
			}
			e.dropTo(x, n.activationLevel())
			e.reply.Time("activation", func() {
				x = assay.Must(e.Mod1Evaluator.PolynomialEvaluator.Evaluate(x, n.activation, powerOfTwo(e.logScale)))
			})
			values = append(values, x)
		}
		x = e.layer(n, last, values, e.answerScale(t))
	})
	return e.answer(rows{x}, t)
}

// layer takes one level, and ends at exactly the scale `target`.
func (e engine) layer(n *network, i int, values []*rlwe.Ciphertext, target rlwe.Scale) (sum *rlwe.Ciphertext) {
	e.reply.Time("linear", func() {
		for _, t := range n.Layers[i] {
			if product := e.product(t, values[t.Source], target); sum == nil {
				sum = product
			} else {
				assay.Check(e.Add(sum, product, sum))
			}
		}
		assay.Check(e.Rescale(sum, sum))
		sum.Scale = target
		bias := ckks.NewPlaintext(e.params, sum.Level())
		bias.Scale = target
		assay.Check(e.Add(sum, e.encodeRepeated(n.biases[i], bias), sum))
	})
	return sum
}

// product encodes each diagonal as it is used: held ready, those of one layer would take gigabytes.
func (e engine) product(t term, x *rlwe.Ciphertext, target rlwe.Scale) *rlwe.Ciphertext {
	babies := map[int]bool{}
	for _, step := range t.Before {
		babies[step] = true
	}
	rotated := assay.Must(e.RotateHoistedNew(x, slices.Collect(maps.Keys(babies))))
	sum, diagonal := ckks.NewCiphertext(e.params, 1, x.Level()), ckks.NewPlaintext(e.params, x.Level())
	diagonal.Scale = target.Mul(e.prime(x.Level())).Div(x.Scale)
	sum.Scale = x.Scale.Mul(diagonal.Scale)
	for i, weights := range t.diagonals {
		assay.Check(e.MulThenAdd(rotated[t.Before[i]], e.encodeRepeated(weights, diagonal), sum))
		if t.After[i] != 0 {
			assay.Check(e.Rotate(sum, t.After[i], sum))
		}
	}
	for _, step := range t.Folds {
		assay.Check(e.Add(sum, assay.Must(e.RotateNew(sum, step)), sum))
	}
	return sum
}

// encodeRepeated fills the row with copies of the values, at the cost of a ring that holds just one.
func (e engine) encodeRepeated(values []float64, pt *rlwe.Plaintext) *rlwe.Plaintext {
	pt.LogDimensions.Cols = bits.Len(uint(len(values))) - 1
	e.reply.Time("weights", func() { assay.Check(e.Encode(values, pt)) })
	return pt
}
