package deflation

import (
	"fmt"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"

	"fhe-assay/kit/assay"
)

// sampleWidth is the number of slots for one sample, and for each copy of the weights.
const sampleWidth = 256

// A descent is gradient descent on samples z = label·features. For each batch of ciphertexts,
// w += Σ p(⟨z, w⟩)·z, where the cubic p holds the sigmoid and the learning rate.
type descent struct {
	Polynomial       []float64
	BatchCiphertexts int `json:"batch_ciphertexts"`
}

func (d descent) check(ciphertexts int) error {
	if len(d.Polynomial) != 4 || d.BatchCiphertexts < 1 || ciphertexts%d.BatchCiphertexts != 0 {
		return fmt.Errorf("training needs 4 coefficients and whole batches, not %v and %d ciphertexts in batches of %d",
			d.Polynomial, ciphertexts, d.BatchCiphertexts)
	}
	return nil
}

func trainingRotations(slots int) map[int]int {
	levels := map[int]int{}
	for step := 1; step < slots; step *= 2 {
		if levels[step] = freshLevel; step < sampleWidth {
			levels[-step] = freshLevel
		}
	}
	return levels
}

// train starts from zero weights and answers with the last ones, repeated along the first row.
func (e engine) train(d descent, uploads []*rlwe.Ciphertext, t technique) *rlwe.Ciphertext {
	target := e.answerScale(t)
	var weights *rlwe.Ciphertext
	for ; ; uploads = uploads[d.BatchCiphertexts:] {
		var samples []*rlwe.Ciphertext
		for _, upload := range uploads[:d.BatchCiphertexts] {
			x := e.receive(upload, t)
			samples = append(samples, x[:]...)
		}
		e.reply.Time("function", func() { weights = e.step(d, weights, samples, target) })
		if len(uploads) == d.BatchCiphertexts {
			return e.answer(rows{weights}, t)
		}
		weights = e.refresh(weights)
	}
}

// step takes five levels, from freshLevel to decodeLevels. Nil weights are zero.
func (e engine) step(d descent, weights *rlwe.Ciphertext, samples []*rlwe.Ciphertext, target rlwe.Scale) *rlwe.Ciphertext {
	var sum *rlwe.Ciphertext
	for _, z := range samples {
		term := e.gradient(d, weights, z, target)
		if sum == nil {
			sum = term
		} else {
			assay.Check(e.Add(sum, term, sum))
		}
	}
	e.addRotations(sum, sampleWidth, e.params.MaxSlots(), 1)
	if weights != nil {
		e.dropTo(weights, sum.Level())
		assay.Check(e.Add(sum, e.weighted(weights, 1, target), sum))
	}
	assay.Check(e.Rescale(sum, sum))
	return sum
}

// gradient is p(⟨z, w⟩)·z for each sample, one rescaling short of `target`.
func (e engine) gradient(d descent, weights, z *rlwe.Ciphertext, target rlwe.Scale) *rlwe.Ciphertext {
	const level = decodeLevels + 1
	if weights == nil {
		e.dropTo(z, level)
		return e.weighted(z, d.Polynomial[0], target)
	}
	margins := assay.Must(e.MulRelinNew(z, weights))
	e.addRotations(margins, 1, sampleWidth, 1)
	assay.Check(e.Rescale(margins, margins))
	// Only the first slot of each sample holds its inner product: keep that, and spread it.
	firsts := make([]float64, e.params.MaxSlots())
	for i := 0; i < len(firsts); i += sampleWidth {
		firsts[i] = 1
	}
	assay.Check(e.Mul(margins, firsts, margins))
	e.addRotations(margins, 1, sampleWidth, -1)
	assay.Check(e.Rescale(margins, margins))

	scale := target.Mul(e.prime(level))
	term := assay.Must(e.MulRelinNew(e.polynomial(margins, d.Polynomial, scale.Div(z.Scale)), z))
	term.Scale = scale
	return term
}

// addRotations adds to each slot those that lie from, 2·from, ... up to `to` away in one direction.
func (e engine) addRotations(ct *rlwe.Ciphertext, from, to, direction int) {
	for step := from; step < to; step *= 2 {
		assay.Check(e.Add(ct, assay.Must(e.RotateNew(ct, direction*step)), ct))
	}
}
