package primitives

import (
	"fmt"
	"slices"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/polynomial"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
)

// evaluator is what those of CKKS and BGV have in common.
type evaluator interface {
	Add(a *rlwe.Ciphertext, b rlwe.Operand, out *rlwe.Ciphertext) error
	Sub(a *rlwe.Ciphertext, b rlwe.Operand, out *rlwe.Ciphertext) error
	Mul(a *rlwe.Ciphertext, b rlwe.Operand, out *rlwe.Ciphertext) error
	MulRelin(a *rlwe.Ciphertext, b rlwe.Operand, out *rlwe.Ciphertext) error
	Rescale(a, out *rlwe.Ciphertext) error
	Automorphism(a *rlwe.Ciphertext, element uint64, out *rlwe.Ciphertext) error
}

// A scheme is one set of keys, with all that works under them.
type scheme struct {
	settings
	params       rlwe.Parameters
	encode       func(values []float64) *rlwe.Plaintext
	decode       func(plain *rlwe.Plaintext) []float64
	encryptor    *rlwe.Encryptor
	decryptor    *rlwe.Decryptor
	eval         evaluator
	polynomials  *polynomial.Evaluator
	bootstrapper *bootstrapping.Evaluator
}

func newScheme(given settings, variants []string, reply *assay.Reply) (*scheme, error) {
	if !slices.Contains([]string{"ckks", "bfv", "bgv"}, given.Scheme) {
		return nil, assay.Declined(fmt.Sprintf("Lattigo has no scheme %q", given.Scheme))
	}
	s := &scheme{settings: given}
	if s.Scheme == "ckks" {
		reply.Metrics["scale_bits"] = float64(s.ScaleBits)
	}
	if slices.Contains(variants, "bootstrap") {
		return s, s.setUpBootstrap(reply)
	}
	logP, err := s.specialPrimes(s.ModulusBits)
	if err != nil {
		return nil, err
	}
	if s.Scheme == "ckks" {
		params, err := ckks.NewParametersFromLiteral(ckks.ParametersLiteral{
			LogN: s.logN(), LogQ: s.ModulusBits, LogP: logP, LogDefaultScale: s.ScaleBits,
		})
		if err != nil {
			return nil, refusal(err)
		}
		s.holdReals(params)
		eval := ckks.NewEvaluator(params, s.evaluationKeys(variants, reply))
		s.eval, s.polynomials = eval, polynomial.NewEvaluator(params, eval)
	} else {
		params, err := bgv.NewParametersFromLiteral(bgv.ParametersLiteral{
			LogN: s.logN(), LogQ: s.ModulusBits, LogP: logP, PlaintextModulus: s.PlainModulus,
		})
		if err != nil {
			return nil, refusal(err)
		}
		s.holdIntegers(params)
		s.eval = bgv.NewEvaluator(params, s.evaluationKeys(variants, reply), s.Scheme == "bfv")
	}
	report(s.params, 0, reply)
	return s, nil
}

func (s *scheme) holdReals(params ckks.Parameters) {
	encoder := ckks.NewEncoder(params, 53)
	s.params = params.Parameters
	s.encode = func(values []float64) *rlwe.Plaintext {
		plain := ckks.NewPlaintext(params, params.MaxLevel())
		assay.Check(encoder.Encode(values, plain))
		return plain
	}
	s.decode = func(plain *rlwe.Plaintext) []float64 {
		values := make([]float64, params.MaxSlots())
		assay.Check(encoder.Decode(plain, values))
		return values
	}
}

func (s *scheme) holdIntegers(params bgv.Parameters) {
	encoder := bgv.NewEncoder(params)
	s.params = params.Parameters
	s.encode = func(values []float64) *rlwe.Plaintext {
		plain := bgv.NewPlaintext(params, params.MaxLevel())
		assay.Check(encoder.Encode(converted[uint64](values), plain))
		return plain
	}
	s.decode = func(plain *rlwe.Plaintext) []float64 {
		values := make([]uint64, params.MaxSlots())
		assay.Check(encoder.Decode(plain, values))
		return converted[float64](values)
	}
}

func (s *scheme) keyPair(reply *assay.Reply) (secret *rlwe.SecretKey) {
	var public *rlwe.PublicKey
	generator := rlwe.NewKeyGenerator(s.params)
	reply.Time("keygen", func() { secret, public = generator.GenKeyPairNew() })
	reply.Metrics["key_bytes"] = float64(public.BinarySize())
	s.encryptor, s.decryptor = rlwe.NewEncryptor(s.params, public), rlwe.NewDecryptor(s.params, secret)
	return secret
}

func (s *scheme) evaluationKeys(variants []string, reply *assay.Reply) rlwe.EvaluationKeySet {
	secret, generator := s.keyPair(reply), rlwe.NewKeyGenerator(s.params)
	var relinearisation *rlwe.RelinearizationKey
	reply.Time("keygen", func() { relinearisation = generator.GenRelinearizationKeyNew(secret) })
	reply.Metrics["key_bytes"] += float64(relinearisation.BinarySize())

	elements := s.summingElements()
	if !slices.Contains(variants, "dot-product") {
		if elements = elements[:1]; !slices.Contains(variants, "rotate") {
			return rlwe.NewMemEvaluationKeySet(relinearisation)
		}
	}
	var rotations []*rlwe.GaloisKey
	reply.Time("rotation_keygen", func() { rotations = generator.GenGaloisKeysNew(elements, secret) })
	reply.Metrics["rotation_keys"] = float64(len(rotations))
	for _, key := range rotations {
		reply.Metrics["rotation_key_bytes"] += float64(key.BinarySize())
	}
	return rlwe.NewMemEvaluationKeySet(relinearisation, rotations...)
}

// summingElements are the automorphisms of a sum over all slots; the first rotates by one.
func (s *scheme) summingElements() (elements []uint64) {
	for step := 1; step < s.params.N()/2; step *= 2 {
		elements = append(elements, s.params.GaloisElement(step))
	}
	if s.Scheme != "ckks" {
		elements = append(elements, s.params.GaloisElementOrderTwoOrthogonalSubgroup())
	}
	return elements
}

func (s *scheme) encrypt(values []float64) *rlwe.Ciphertext {
	return assay.Must(s.encryptor.EncryptNew(s.encode(values)))
}

func (s *scheme) decrypt(c *rlwe.Ciphertext) []float64 { return s.decode(s.decryptor.DecryptNew(c)) }

func converted[To, From uint64 | float64](values []From) []To {
	result := make([]To, len(values))
	for i, value := range values {
		result[i] = To(value)
	}
	return result
}
