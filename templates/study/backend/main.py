"""The variants under encryption, on the Microsoft SEAL that TenSEAL's wheel holds."""

from typing import Any

import tenseal
import tenseal.sealapi as seal
from assay_backend import Call, Runner, serve

RING_DEGREE, PRIME_BITS, SCALE = 8192, [60, 40, 60], 2.0**40


def eager(evaluator: Any, relin_keys: Any, xs: list[Any], ys: list[Any]) -> Any:
    for x, y in zip(xs, ys, strict=True):
        evaluator.multiply_inplace(x, y)
        evaluator.relinearize_inplace(x, relin_keys)
    return add_up(evaluator, xs)


def lazy(evaluator: Any, relin_keys: Any, xs: list[Any], ys: list[Any]) -> Any:
    for x, y in zip(xs, ys, strict=True):
        evaluator.multiply_inplace(x, y)
    total = add_up(evaluator, xs)
    evaluator.relinearize_inplace(total, relin_keys)
    return total


def add_up(evaluator: Any, terms: list[Any]) -> Any:
    for term in terms[1:]:
        evaluator.add_inplace(terms[0], term)
    return terms[0]


# A new variant goes here, and under the same name into the workload's VARIANTS.
VARIANTS = {"eager": eager, "lazy": lazy}


def setup(opening: Call) -> Runner:
    """Makes the keys once, and returns the function that answers each request."""
    parameters = seal.EncryptionParameters(seal.SCHEME_TYPE.CKKS)
    parameters.set_poly_modulus_degree(RING_DEGREE)
    parameters.set_coeff_modulus(seal.CoeffModulus.Create(RING_DEGREE, PRIME_BITS))
    context = seal.SEALContext(parameters, True, seal.SEC_LEVEL_TYPE.TC128)
    public_key, relin_keys = seal.PublicKey(), seal.RelinKeys()
    with opening.timed("keygen"):
        generator = seal.KeyGenerator(context)
        generator.create_public_key(public_key)
        generator.create_relin_keys(relin_keys)
    # The harness judges security from this.
    opening.rlwe_key(RING_DEGREE, sum(PRIME_BITS))
    encoder, evaluator = seal.CKKSEncoder(context), seal.Evaluator(context)
    encryptor = seal.Encryptor(context, public_key)
    decryptor = seal.Decryptor(context, generator.secret_key())

    def encrypt(values: Any) -> Any:
        plain, ciphertext = seal.Plaintext(), seal.Ciphertext()
        encoder.encode(values.tolist(), SCALE, plain)
        encryptor.encrypt(plain, ciphertext)
        return ciphertext

    def run(call: Call) -> None:
        vectors = call.array("xs"), call.array("ys")
        # Each timed stage becomes two metrics, such as `evaluate_cpu` and `evaluate_wall`.
        with call.timed("encrypt"):
            xs, ys = ([encrypt(row) for row in vector] for vector in vectors)
        with call.timed("evaluate"):
            total = VARIANTS[call.variant](evaluator, relin_keys, xs, ys)
            evaluator.rescale_to_next_inplace(total)
        with call.timed("decrypt"):
            plain = seal.Plaintext()
            decryptor.decrypt(total, plain)
            result = encoder.decode_double(plain)
        call.output("result", result)

    return run


serve(setup, build=f"TenSEAL {tenseal.__version__}")
