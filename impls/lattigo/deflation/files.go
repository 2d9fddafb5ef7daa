package deflation

import (
	"fmt"
	"os"
	"slices"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"

	"fhe-assay/kit/assay"
	"fhe-assay/lattigo/wire"
)

// A format carries Lattigo's objects to and from the wire, under one set of parameters.
type format struct {
	params   ckks.Parameters
	logScale int
}

func (f format) psi() uint64 {
	return ring.ModExp(f.params.RingQ().SubRings[0].PrimitiveRoot, (wire.Q0-1)/uint64(2*f.params.N()), wire.Q0)
}

func (f format) part(kind wire.Kind, polynomials ...ring.Poly) wire.Part {
	return wire.Part{
		Kind: kind, LogN: f.params.LogN(), LogScale: f.logScale, Psi: f.psi(),
		Moduli: f.params.Q()[:polynomials[0].Level()+1], Polynomials: polynomials,
	}
}

// keyBytes takes a key's first limbs out of Montgomery form, in which Lattigo keeps it.
func (f format) keyBytes(kind wire.Kind, limbs int, polynomials ...ring.Poly) []byte {
	ringQ := f.params.RingQ().AtLevel(limbs - 1)
	plain := make([]ring.Poly, len(polynomials))
	for i, polynomial := range polynomials {
		plain[i] = ringQ.NewPoly()
		ringQ.IMForm(polynomial, plain[i])
	}
	return f.part(kind, plain...).Append(nil)
}

func (f format) appendCiphertext(file []byte, ct *rlwe.Ciphertext, inSlots bool, values int) []byte {
	part := f.part(wire.Ciphertext, ct.Value...)
	part.InSlots, part.Values = inSlots, values
	return part.Append(file)
}

func (f format) check(part wire.Part, limbs int) error {
	switch {
	case part.LogN != f.params.LogN() || part.LogScale != f.logScale || part.Psi != f.psi():
		return fmt.Errorf("it has degree 2^%d, scale 2^%d and root %d, not 2^%d, 2^%d and %d",
			part.LogN, part.LogScale, part.Psi, f.params.LogN(), f.logScale, f.psi())
	case !slices.Equal(part.Moduli, f.params.Q()[:limbs]):
		return fmt.Errorf("its %d primes are not the first %d of the key's", len(part.Moduli), limbs)
	}
	return nil
}

// message reads ciphertexts of the form that `t` describes, and the number of values in them.
func (f format) message(file []byte, t technique) (cts []*rlwe.Ciphertext, values int, err error) {
	parts, err := wire.Read(file, wire.Ciphertext)
	if err == nil {
		err = f.check(parts[0], t.limbs)
	}
	if err == nil && parts[0].InSlots != t.inSlots {
		err = fmt.Errorf("its encoding is not this variant's (in slots: %t)", t.inSlots)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("the message is refused: %w", err)
	}
	for _, part := range parts {
		ct := assay.Must(rlwe.NewCiphertextAtLevelFromPoly(t.limbs-1, part.Polynomials))
		ct.MetaData = f.metaData(true)
		cts = append(cts, ct)
	}
	return cts, parts[0].Values, nil
}

func (f format) metaData(inSlots bool) *rlwe.MetaData {
	m := new(rlwe.MetaData)
	m.Scale, m.LogDimensions, m.IsBatched, m.IsNTT = powerOfTwo(f.logScale), f.params.LogMaxDimensions(), inSlots, true
	return m
}

func readInput(request *assay.Request, name string) ([]byte, error) {
	path, err := request.InputPath(name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func writeOutput(reply *assay.Reply, name string, content []byte) error {
	return os.WriteFile(reply.OutputPath(name, ".bd"), content, 0o600)
}
