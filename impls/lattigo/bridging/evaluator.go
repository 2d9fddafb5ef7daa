package bridging

import (
	"math"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
)

const errNoLevel = assay.Declined("the circuit needs more levels than this ring_degree has at this plain_modulus")

// A value is a ciphertext that is never changed once made.
type value struct {
	ct *rlwe.Ciphertext
	// noise bounds the noise's deviation, as a multiple of that just after a rescaling.
	noise float64
	// lowered keeps the forms at lower levels that gates have asked for.
	lowered map[int]*value
}

func (v *value) isProduct() bool { return v.ct.Degree() == 2 }

// settledLevel is its level once rescaled.
func (v *value) settledLevel() int { return v.ct.Level() - (v.ct.Degree() - 1) }

// An evaluator keeps one scale for each level, and its square for products there. Left to itself,
// Lattigo would match unequal scales in every addition, at a cost of about log2(t)/2 bits of noise.
type evaluator struct {
	*bgv.Evaluator
	params bgv.Parameters
	scales []rlwe.Scale
	// What a product with a ciphertext, or with a full plaintext, multiplies the noise by.
	growth float64
}

func newEvaluator(params bgv.Parameters, key *rlwe.RelinearizationKey) evaluator {
	scales := make([]rlwe.Scale, params.MaxLevel()+1)
	scales[params.MaxLevel()] = params.DefaultScale()
	for level := params.MaxLevel(); level > 0; level-- {
		scales[level-1] = scales[level].Mul(scales[level]).Div(params.NewScale(params.Q()[level]))
	}
	growth := float64(params.PlaintextModulus()) * float64(params.N()) / 4
	return evaluator{bgv.NewEvaluator(params, rlwe.NewMemEvaluationKeySet(key)), params, scales, growth}
}

func (e evaluator) add(x, y *value) *value {
	x, y = e.aligned(x, y)
	return &value{ct: assay.Must(e.AddNew(x.ct, y.ct)), noise: x.noise + y.noise}
}

func (e evaluator) sub(x, y *value) *value {
	x, y = e.aligned(x, y)
	if y.isProduct() && !x.isProduct() {
		// Lattigo's Sub would copy the third polynomial without negating it.
		return e.add(x, e.scaled(y, -1))
	}
	return &value{ct: assay.Must(e.SubNew(x.ct, y.ct)), noise: x.noise + y.noise}
}

func (e evaluator) mul(x, y *value) *value {
	level := min(e.quietLevel(x), e.quietLevel(y))
	x, y = e.at(x, level), e.at(y, level)
	return &value{ct: assay.Must(e.MulNew(x.ct, y.ct)), noise: x.noise * y.noise * e.growth}
}

func (e evaluator) shifted(x *value, number uint64) *value {
	ct := x.ct.CopyNew()
	assay.Check(e.Add(ct, number, ct))
	return &value{ct: ct, noise: x.noise}
}

func (e evaluator) scaled(x *value, factor int64) *value {
	ct := x.ct.CopyNew()
	assay.Check(e.Mul(ct, factor, ct))
	size := math.Abs(math.Remainder(float64(factor), float64(e.params.PlaintextModulus())))
	return &value{ct: ct, noise: x.noise * size}
}

func (e evaluator) mulPlain(x *value, slots []uint64) *value {
	growth := e.growth / math.Sqrt(float64(e.params.N()))
	return &value{ct: assay.Must(e.MulNew(x.ct, slots)), noise: x.noise * growth}
}

// settled relinearises and rescales a product, and returns any other value as it is.
func (e evaluator) settled(x *value) *value {
	if !x.isProduct() {
		return x
	}
	return e.rescaled(assay.Must(e.RelinearizeNew(x.ct)), x.noise)
}

// rescaled works in place. A product at the last level has no prime to spend.
func (e evaluator) rescaled(ct *rlwe.Ciphertext, noise float64) *value {
	if ct.Level() == 0 {
		panic(errNoLevel)
	}
	prime := float64(e.params.Q()[ct.Level()])
	assay.Check(e.Rescale(ct, ct))
	return &value{ct: ct, noise: max(1, noise/prime)}
}

// quietLevel spends a level on an operand whose noise would otherwise outgrow every later prime.
func (e evaluator) quietLevel(x *value) int {
	if !x.isProduct() && x.noise*x.noise > float64(e.params.Q()[x.ct.Level()]) {
		return x.ct.Level() - 1
	}
	return x.settledLevel()
}

// aligned gives two values one level and one scale. It keeps a product unsettled where it can.
func (e evaluator) aligned(x, y *value) (*value, *value) {
	if x.isProduct() == y.isProduct() && x.ct.Level() == y.ct.Level() {
		return x, y
	}
	level := min(x.settledLevel(), y.settledLevel())
	switch {
	case x.isProduct() && y.settledLevel() > level:
		return x, e.likeProduct(e.at(y, y.settledLevel()), level+1)
	case y.isProduct() && x.settledLevel() > level:
		return e.likeProduct(e.at(x, x.settledLevel()), level+1), y
	}
	return e.at(x, level), e.at(y, level)
}

// at gives the value, settled, with the scale of a level no higher than its own.
func (e evaluator) at(x *value, level int) *value {
	if level < 0 {
		panic(errNoLevel)
	}
	if !x.isProduct() && x.ct.Level() == level {
		return x
	}
	if x.lowered == nil {
		x.lowered = map[int]*value{}
	}
	if x.lowered[level] == nil && x.settledLevel() == level {
		x.lowered[level] = e.settled(x)
	} else if x.lowered[level] == nil {
		above := e.likeProduct(e.at(x, x.settledLevel()), level+1)
		x.lowered[level] = e.rescaled(above.ct, above.noise)
	}
	return x.lowered[level]
}

// likeProduct gives a new copy of a settled value the scale of that level's products.
func (e evaluator) likeProduct(x *value, level int) *value {
	scale := e.scales[level].Mul(e.scales[level])
	ct := bgv.NewCiphertext(e.params, 1, level)
	assay.Check(e.Mul(x.ct, scale.Div(x.ct.Scale).Uint64(), ct))
	ct.Scale = scale
	return &value{ct: ct, noise: x.noise * float64(e.params.PlaintextModulus()) / 2}
}
