// Package zinc offers the workload `encrypt`; docs/zinc.md gives the contract of its steps.
package zinc

import (
	"encoding"
	"errors"
	"fmt"
	"slices"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

func init() { assay.Register("encrypt", setUp) }

type workload struct {
	*scheme
	secret  *rlwe.SecretKey
	public  *rlwe.PublicKey
	pivots  int
	methods map[string]method
	output  *rlwe.Ciphertext
}

func setUp(setup *assay.Request, reply *assay.Reply) (assay.Runner, error) {
	var given settings
	if err := errors.Join(setup.DecodeParams(&given), setup.DecodeArgs(&given)); err != nil {
		return nil, err
	}
	s, err := newScheme(given)
	if err != nil {
		return nil, err
	}
	w := &workload{scheme: s, pivots: given.Pivots, methods: map[string]method{}, output: s.newCiphertext()}
	reply.Time("keygen", func() { w.secret, w.public = rlwe.NewKeyGenerator(s).GenKeyPairNew() })
	reply.Key(assay.RLWEKey{
		Label: "secret key", RingDegree: s.N(), ModulusBits: s.LogQP(), Secret: "ternary", ErrorStddev: s.NoiseFreshSK(),
	})
	reply.Details["steps"] = []string{"prepare", "compute", "export"}
	return w.run, nil
}

func (w *workload) run(request *assay.Request, reply *assay.Reply) error {
	if request.Step == "prepare" {
		return w.prepare(request.Variant, reply)
	}
	m, prepared := w.methods[request.Variant]
	if !prepared {
		return fmt.Errorf("the variant %q has not been prepared", request.Variant)
	}
	values, err := assay.Input[float64](request, "values")
	if err != nil {
		return err
	}
	switch request.Step {
	case "run":
		return w.encryptAll(m, values.Data, reply)
	case "compute":
		return w.compute(m, values.Data, reply)
	case "export":
		var args struct{ Count int }
		assay.Check(request.DecodeArgs(&args))
		return w.export(m, values.Data, args.Count, reply)
	}
	return assay.Declined(fmt.Sprintf("there is no step %q", request.Step))
}

func (w *workload) keyFor(variant string) rlwe.EncryptionKey {
	if variant == "symmetric" {
		return w.secret
	}
	return w.public
}

func (w *workload) prepare(variant string, reply *assay.Reply) (err error) {
	var m method
	reply.Time("setup", func() { m, err = w.newMethod(variant) })
	if err == nil {
		w.methods[variant] = m
		key := w.keyFor(variant).(encoding.BinaryMarshaler)
		reply.Metrics["key_bytes"] = float64(len(assay.Must(key.MarshalBinary())))
	}
	return err
}

func (w *workload) encryptAll(m method, values []float64, reply *assay.Reply) error {
	var readings []float64
	for part := range slices.Chunk(values, m.capacity) {
		if m.offline != nil {
			reply.Time("offline", func() { m.offline(w.output) })
		}
		reply.Time("encrypt", func() { m.encrypt(part, w.output) })
		sent, received := assay.Must(w.output.MarshalBinary()), new(rlwe.Ciphertext)
		assay.Check(received.UnmarshalBinary(sent))
		reply.Metrics["upload_bytes"] += float64(len(sent))
		reply.Metrics["ciphertexts"]++
		var slots []float64
		reply.Time("decrypt", func() { slots = w.decrypt(received) })
		if m.capacity == 1 {
			readings = append(readings, extremes(slots)...)
		} else {
			readings = append(readings, slots[:len(part)]...)
		}
	}
	return assay.Output(reply, "decrypted", readings, len(values), len(readings)/len(values))
}

func (w *workload) compute(m method, values []float64, reply *assay.Reply) error {
	sum := w.encryptConstant(m, values[0])
	combine(w.RingQ().Add, sum, w.encryptConstant(m, values[1]))
	product, err := w.multiply(sum, w.encryptConstant(m, values[2]))
	if err != nil {
		return err
	}
	return assay.Output(reply, "decrypted", append(extremes(w.decrypt(sum)), extremes(w.decrypt(product))...), 2, 3)
}

func (w *workload) export(m method, values []float64, count int, reply *assay.Reply) error {
	var coefficients []uint64
	for _, value := range values {
		first := w.encryptConstant(m, value).Value[0]
		w.RingQ().INTT(first, first)
		w.RingQ().MulScalar(first, w.textbookFactor, first)
		for _, limb := range first.Coeffs {
			coefficients = append(coefficients, limb[:count]...)
		}
	}
	return errors.Join(
		assay.Output(reply, "moduli", w.Q()),
		assay.Output(reply, "coefficients", coefficients, len(values), w.QCount(), count),
	)
}

// encryptConstant puts the value in every slot, untimed.
func (w *workload) encryptConstant(m method, value float64) *rlwe.Ciphertext {
	c := w.newCiphertext()
	if m.offline != nil {
		m.offline(c)
	}
	m.encrypt(slices.Repeat([]float64{value}, m.capacity), c)
	return c
}

func (w *workload) decrypt(c *rlwe.Ciphertext) []float64 {
	return w.decode(rlwe.NewDecryptor(w.scheme, w.secret).DecryptNew(c))
}

// extremes lets the harness check every slot without being sent each.
func extremes(slots []float64) []float64 {
	return []float64{slots[0], slices.Min(slots), slices.Max(slots)}
}
