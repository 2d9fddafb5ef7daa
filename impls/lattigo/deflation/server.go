package deflation

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"

	"fhe-assay/kit/assay"
	"fhe-assay/lattigo/wire"
)

// A server holds public keys only.
type server struct {
	engine
	rotations []int
	keySizes  keySizes
}

func setUpServer(setup *assay.Request, reply *assay.Reply) (assay.Runner, error) {
	s, err := readSettings(setup)
	if err != nil {
		return nil, err
	}
	if s.LogScale < minLogScale || s.LogScale > maxLogScale {
		return nil, assay.Declined(fmt.Sprintf("log_scale must be from %d to %d to bootstrap, not %d", minLogScale, maxLogScale, s.LogScale))
	}
	if s.Limbs != 0 {
		return nil, assay.Declined("Lattigo's server has only its bootstrapping chain, and takes no `limbs`")
	}
	order := keyOrder{Settings: s, Rotations: []int{1}, Paths: map[string]string{}}
	if setup.Workload == "training" {
		order.Rotations = trainingRotations(s.RingDegree / 2)
	}
	if order.PK1, err = readPK1(setup, s.RingDegree); err != nil {
		return nil, err
	}
	for _, name := range []string{"secret_key", "public_key", widePublicKey} {
		order.Paths[name] = reply.OutputPath(name, ".bd")
	}
	if reply.Time("keygen", func() { err = order.place() }); err != nil {
		return nil, err
	}

	p := bootstrappingParameters(s)
	if s.logN() >= 15 {
		// By default the heap may reach twice what is live, and the keys alone are gigabytes.
		debug.SetGCPercent(20)
	}
	server := &server{rotations: order.Rotations}
	reply.Time("setup", func() {
		var keys *bootstrapping.EvaluationKeys
		keys, server.keySizes = loadKeys(p, order.Rotations)
		server.engine = engine{format: format{p.BootstrappingParameters, s.LogScale}, Evaluator: assay.Must(bootstrapping.NewEvaluator(p, keys))}
		debug.FreeOSMemory()
	})
	sparse := describeKey(sparseParameters(server.params))
	sparse.Label, sparse.Secret, sparse.HammingWeight = "key of the modulus raise", "sparse", p.EphemeralSecretWeight
	reply.Key(describeKey(server.params))
	reply.Key(sparse)
	reply.Metrics["chain_limbs"] = float64(server.params.QCount())
	reply.Metrics["levels_after_bootstrap"] = freshLevel - decodeLevels
	reply.Metrics["encode_levels"], reply.Metrics["decode_levels"] = encodeLevels, decodeLevels
	return server.run, nil
}

func readPK1(setup *assay.Request, ringDegree int) ([]uint64, error) {
	if _, given := setup.Inputs["pk1"]; !given {
		return nil, nil
	}
	pk1, err := assay.Input[uint64](setup, "pk1")
	if err == nil && (len(pk1.Data) != ringDegree || slices.Max(pk1.Data) >= wire.Q0) {
		err = fmt.Errorf("pk1 must be %d residues below q0, and its shape is %v", ringDegree, pk1.Shape)
	}
	return pk1.Data, err
}

func (s *server) run(request *assay.Request, reply *assay.Reply) error {
	t, techniqueErr := findTechnique(request.Variant, s.params.QCount())
	upload, err := readInput(request, "upload")
	if err = errors.Join(techniqueErr, err); err != nil {
		return err
	}
	cts, values, err := s.message(upload, t)
	if err != nil {
		return err
	}
	s.reply, s.prescale = reply, 1
	var answers []*rlwe.Ciphertext
	switch request.Step {
	case "evaluate":
		var f function
		if err = errors.Join(request.DecodeArgs(&f), f.check()); err != nil {
			return err
		}
		s.prescale = max(1, f.Prescale)
		for _, ct := range cts {
			reply.Time("evaluate", func() { answers = append(answers, s.offload(f, ct, t)) })
		}
	case "train":
		var d descent
		if err = errors.Join(request.DecodeArgs(&d), d.check(len(cts))); err != nil {
			return err
		}
		reply.Time("evaluate", func() { answers, values = append(answers, s.train(d, cts, t)), s.params.N() })
	default:
		return fmt.Errorf("a server has no step %q", request.Step)
	}
	var download []byte
	for i, ct := range answers {
		download = s.appendCiphertext(download, ct, t.inSlots, values-i*s.params.N())
	}
	reply.Metrics["key_bytes"] = float64(s.neededKeyBytes(t))
	return writeOutput(reply, "download", download)
}

func (e engine) offload(f function, ct *rlwe.Ciphertext, t technique) *rlwe.Ciphertext {
	x := e.receive(ct, t)
	e.reply.Time("function", func() {
		for i := range x {
			x[i] = e.apply(f, x[i], e.answerScale(t))
		}
	})
	return e.answer(x, t)
}

// neededKeyBytes counts the evaluation keys that this technique needs.
func (s *server) neededKeyBytes(t technique) (total int64) {
	unused := map[string]bool{}
	if t.limbs == s.params.QCount() {
		unused["to-sparse"], unused["to-dense"] = true, true
		if t.inSlots {
			for _, element := range s.GaloisElements(s.params) {
				own := element == s.params.GaloisElementForComplexConjugation() ||
					slices.Contains(s.params.GaloisElements(s.rotations), element)
				unused[fmt.Sprint(element)] = !own
			}
		}
	}
	for name, size := range s.keySizes {
		if !unused[name] {
			total += size
		}
	}
	return total
}
