package deflation

import (
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/dft"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"

	"fhe-assay/kit/assay"
)

// rows are the N values of one upload, as two ciphertexts of N/2 real slots.
type rows [2]*rlwe.Ciphertext

// An engine takes uploads into slots and answers out of them, and times each stage in `reply`.
type engine struct {
	format
	*bootstrapping.Evaluator
	reply    *assay.Reply
	prescale uint64 // multiplies a message before its modulus is raised
}

// receive does whatever the client left undone (Fig. 7).
func (e engine) receive(ct *rlwe.Ciphertext, t technique) rows {
	switch boosted := t.limbs < e.params.QCount(); {
	case t.inSlots && !boosted: // plain
		e.dropTo(ct, decodeLevels+functionLevels)
		return e.split(ct)
	case !boosted: // deflate
		return e.encode(ct)
	case t.inSlots: // boost
		return e.split(e.bootstrap(ct))
	case t.limbs > 1: // naive
		return e.split(e.bootstrap(e.join(e.encode(ct))))
	default: // boosted-deflation: the encoding and the bootstrap's decoding cancel
		return e.smallBootstrap(ct)
	}
}

// answer brings rows of the scale answerScale(t) to one limb and the scale Δ.
func (e engine) answer(x rows, t technique) (ct *rlwe.Ciphertext) {
	if ct = e.join(x); t.inSlots {
		e.dropTo(ct, 0)
		return ct
	}
	e.dropTo(ct, decodeLevels)
	e.reply.Time("decode", func() { assay.Check(e.DFTEvaluator.SlotsToCoeffs(ct, nil, e.S2CDFTMatrix, ct)) })
	return ct
}

// answerScale makes up for decoding with a matrix made for other primes. Δ must come out exact,
// since the client divides by shifting.
func (e engine) answerScale(t technique) rlwe.Scale {
	if t.inSlots {
		return powerOfTwo(e.logScale)
	}
	return powerOfTwo(e.logScale).Div(e.growth(e.S2CDFTMatrix, decodeLevels))
}

// smallBootstrap is the paper's Small-Boot: from coefficients at one limb to slots at freshLevel.
func (e engine) smallBootstrap(ct *rlwe.Ciphertext) rows {
	x := e.raise(ct)
	return rows{e.evalMod(x[0]), e.evalMod(x[1])}
}

// bootstrap is the ordinary one, from slots to slots.
func (e engine) bootstrap(ct *rlwe.Ciphertext) *rlwe.Ciphertext {
	x := e.smallBootstrap(ct)
	e.reply.Time("slots_to_coeffs", func() { ct = assay.Must(e.SlotsToCoeffs(x[0], x[1])) })
	return ct
}

// refresh bootstraps real values of the scale answerScale(unencoded), which need one EvalMod. It is
// timed as a whole.
func (e engine) refresh(ct *rlwe.Ciphertext) *rlwe.Ciphertext {
	untimed := e
	untimed.reply = assay.NewReply()
	e.reply.Time("refresh", func() { ct = untimed.evalMod(untimed.raise(untimed.answer(rows{ct}, unencoded))[0]) })
	return ct
}

func (e engine) raise(ct *rlwe.Ciphertext) (x rows) {
	// ModUp would round any scale near Δ to Δ.
	scale := ct.Scale.Mul(rlwe.NewScale(e.prescale))
	ct.Scale = powerOfTwo(e.logScale)
	e.reply.Time("mod_raise", func() {
		// As Lattigo's ScaleDown does for a lower LogMessageRatio, which needs no other key or matrix.
		assay.Check(e.Mul(ct, e.prescale, ct))
		ct = assay.Must(e.ModUp(ct))
	})
	e.reply.Metrics["prescale"] = float64(e.prescale)
	ct.Scale = scale
	e.reply.Time("coeffs_to_slots", func() { x = e.coeffsToSlots(ct) })
	return x
}

func (e engine) evalMod(ct *rlwe.Ciphertext) *rlwe.Ciphertext {
	e.reply.Time("eval_mod", func() { ct = assay.Must(e.Mod1Evaluator.EvaluateNew(ct)) })
	return ct
}

// encode is Deflate's homomorphic encoding. It reuses the bootstrap's matrices, which also divide by
// the range of EvalMod, so it first multiplies by as much.
func (e engine) encode(ct *rlwe.Ciphertext) (x rows) {
	e.reply.Time("encode", func() {
		shrink := rlwe.NewScale(e.Mod1Parameters.K * e.Mod1Parameters.QDiff)
		gain := shrink.Div(e.growth(e.C2SDFTMatrix, ct.Level())).BigInt()
		assay.Check(e.Mul(ct, gain, ct))
		ct.Scale = ct.Scale.Mul(rlwe.NewScale(gain)).Div(shrink)
		x = e.coeffsToSlots(ct)
	})
	return x
}

func (e engine) coeffsToSlots(ct *rlwe.Ciphertext) rows {
	first, second, err := e.CoeffsToSlots(ct)
	assay.Check(err)
	return rows{first, second}
}

// growth is the factor by which a transform that starts at `level` changes the scale.
func (e engine) growth(matrix dft.Matrix, level int) rlwe.Scale {
	factor := rlwe.NewScale(1)
	for i, step := range matrix.Matrices {
		factor = factor.Mul(step.Scale).Div(e.prime(level - i))
	}
	return factor
}

// split separates real and imaginary parts; doubling the scale does the halving.
func (e engine) split(ct *rlwe.Ciphertext) rows {
	ct.Scale = ct.Scale.Mul(rlwe.NewScale(2))
	conjugate := assay.Must(e.ConjugateNew(ct))
	return rows{assay.Must(e.AddNew(ct, conjugate)), assay.Must(e.MulNew(assay.Must(e.SubNew(ct, conjugate)), -1i))}
}

func (e engine) join(x rows) *rlwe.Ciphertext {
	if x[1] == nil {
		return x[0]
	}
	return assay.Must(e.AddNew(x[0], assay.Must(e.MulNew(x[1], 1i))))
}

func (e engine) dropTo(ct *rlwe.Ciphertext, level int) { e.DropLevel(ct, ct.Level()-level) }

func (e engine) prime(level int) rlwe.Scale { return rlwe.NewScale(e.params.Q()[level]) }
