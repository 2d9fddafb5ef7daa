package ripple

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/polynomial"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	"github.com/tuneinsight/lattigo/v6/utils/bignum"
)

// A scheme is one polynomial, with keys for the chain that the harness chose for it.
type scheme struct {
	params    ckks.Parameters
	series    bignum.Polynomial
	encoder   *ckks.Encoder
	encryptor *rlwe.Encryptor
	decryptor *rlwe.Decryptor
	evaluator *ckks.Evaluator
}

func load(request *assay.Request, reply *assay.Reply) (*scheme, error) {
	var chain struct {
		RingDegree  uint `json:"ring_degree"`
		Levels      int
		ScaleBits   int `json:"scale_bits"`
		FirstBits   int `json:"first_bits"`
		SpecialBits int `json:"special_bits"`
	}
	if err := request.DecodeArgs(&chain); err != nil {
		return nil, err
	}
	params, err := ckks.NewParametersFromLiteral(ckks.ParametersLiteral{
		LogN:            bits.Len(chain.RingDegree) - 1,
		LogQ:            append([]int{chain.FirstBits}, slices.Repeat([]int{chain.ScaleBits}, chain.Levels)...),
		LogP:            []int{chain.SpecialBits},
		LogDefaultScale: chain.ScaleBits,
	})
	if err != nil {
		return nil, err
	}
	var secret *rlwe.SecretKey
	var relin *rlwe.RelinearizationKey
	reply.Time("keygen", func() {
		generator := rlwe.NewKeyGenerator(params)
		secret = generator.GenSecretKeyNew()
		relin = generator.GenRelinearizationKeyNew(secret)
	})
	reply.Key(assay.RLWEKey{
		Label: "secret key", RingDegree: params.N(), ModulusBits: params.LogQP(),
		Secret: "ternary", ErrorStddev: params.NoiseFreshSK(),
	})
	reply.Metrics["key_bytes"] = float64(relin.BinarySize())
	coefficients := assay.Must(assay.Input[float64](request, "coefficients"))
	return &scheme{
		params: params,
		series: bignum.NewPolynomial(bignum.Chebyshev, coefficients.Data, [2]float64{-1, 1}),
		// Above a scale of 2^53 the encoder would otherwise turn to slow, arbitrary precision.
		encoder:   ckks.NewEncoder(params, 53),
		encryptor: rlwe.NewEncryptor(params, secret),
		decryptor: rlwe.NewDecryptor(params, secret),
		evaluator: ckks.NewEvaluator(params, rlwe.NewMemEvaluationKeySet(relin)),
	}, nil
}

func (s *scheme) encrypt(values []float64, reply *assay.Reply) (upload *rlwe.Ciphertext) {
	reply.Time("encrypt", func() {
		plain := ckks.NewPlaintext(s.params, s.params.MaxLevel())
		assay.Check(s.encoder.Encode(values, plain))
		upload = assay.Must(s.encryptor.EncryptNew(plain))
	})
	reply.Metrics["upload_bytes"] += float64(upload.BinarySize())
	return upload
}

// apply evaluates the series on numbers in [-1, 1], and decrypts every slot.
func (s *scheme) apply(input *rlwe.Ciphertext, reply *assay.Reply) []float64 {
	var answer *rlwe.Ciphertext
	reply.Time("evaluate", func() {
		evaluator := polynomial.NewEvaluator(s.params, s.evaluator)
		answer = assay.Must(evaluator.Evaluate(input, s.series, s.params.DefaultScale()))
	})
	reply.Metrics["download_bytes"] += float64(answer.BinarySize())
	results := make([]float64, s.params.MaxSlots())
	reply.Time("decrypt", func() { assay.Check(s.encoder.Decode(s.decryptor.DecryptNew(answer), results)) })
	return results
}

// addUp takes one level, and relinearises only the total.
func (s *scheme) addUp(request *assay.Request, count int, row func(int) []float64, reply *assay.Reply) (*rlwe.Ciphertext, error) {
	var args struct{ Constant float64 }
	if err := request.DecodeArgs(&args); err != nil {
		return nil, err
	}
	terms := map[string]func(*rlwe.Ciphertext, float64) *rlwe.Ciphertext{
		"squared-distance": s.squaredGap, "dot-product": s.weighted,
	}
	term, known := terms[request.Step]
	if !known {
		return nil, fmt.Errorf("step %q is unknown", request.Step)
	}
	public := assay.Must(assay.Input[float64](request, "public")).Data
	if len(public) != count || count == 0 {
		return nil, fmt.Errorf("%d public numbers do not fit %d rows of values", len(public), count)
	}
	var sum *rlwe.Ciphertext
	for index, number := range public {
		upload := s.encrypt(row(index), reply)
		reply.Time("sum", func() {
			if next := term(upload, number); sum == nil {
				sum = next
			} else {
				assay.Check(s.evaluator.Add(sum, next, sum))
			}
		})
	}
	reply.Time("sum", func() {
		if sum.Degree() > 1 {
			assay.Check(s.evaluator.Relinearize(sum, sum))
		}
		assay.Check(s.evaluator.Rescale(sum, sum))
		assay.Check(s.evaluator.Add(sum, args.Constant, sum))
	})
	return sum, nil
}

func (s *scheme) squaredGap(x *rlwe.Ciphertext, centre float64) *rlwe.Ciphertext {
	assay.Check(s.evaluator.Sub(x, centre, x))
	return assay.Must(s.evaluator.MulNew(x, x))
}

// weighted scales the weight itself, since the library would leave a whole number unscaled.
func (s *scheme) weighted(x *rlwe.Ciphertext, weight float64) *rlwe.Ciphertext {
	prime := s.params.Q()[x.Level()]
	scaled, _ := big.NewFloat(weight * float64(prime)).Int(nil)
	product := assay.Must(s.evaluator.MulNew(x, scaled))
	product.Scale = x.Scale.Mul(rlwe.NewScale(prime))
	return product
}
