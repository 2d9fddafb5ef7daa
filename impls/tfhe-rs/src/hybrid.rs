//! The workload `hybrid`, with the library's own transciphering; docs/hybrid.md gives the contract.

use crate::{claims, serialized_bytes};
use assay_kit::{Call, Failure, Key, Result, Runner};
use tfhe::core_crypto::seeders::new_seeder;
use tfhe::shortint::parameters::{
    ClassicPBSParameters, DynamicDistribution, LweDimension, ModulusSwitchType,
    PARAM_MESSAGE_2_CARRY_2_KS_PBS, PolynomialSize,
};
use tfhe::shortint::{ClientKey, CompressedServerKey};
use tfhe::transciphering::{
    AesFheRoundKeys, AesFheState, AesPlainKey, AesPlainState, KreyviumFheState, KreyviumPlainKey,
    KreyviumPlainState, StreamCipher, Transcipherer,
};

const BLOCKS_IN_A_VALUE: usize = 8;

/// Insecure. With two key bits, the modulus switch stays right in a far smaller ring.
const TOY: ClassicPBSParameters = ClassicPBSParameters {
    lwe_dimension: LweDimension(2),
    polynomial_size: PolynomialSize(256),
    lwe_noise_distribution: DynamicDistribution::new_t_uniform(3),
    modulus_switch_noise_reduction_params: ModulusSwitchType::Standard,
    ..PARAM_MESSAGE_2_CARRY_2_KS_PBS
};

pub fn setup(call: &mut Call) -> Result<Runner> {
    let variant = call.variants.join(", ");
    let toy: bool = call.param("toy")?;
    let (key, iv) = (random_bytes(), random_bytes());
    let mut client = stream_cipher(&variant, key, iv)?;
    let (secret, sent) = call.timed("keygen", || {
        let secret = ClientKey::new(if toy { TOY } else { PARAM_MESSAGE_2_CARRY_2_KS_PBS });
        let sent = CompressedServerKey::new(&secret);
        (secret, sent)
    });
    call.key(if toy { toy_key() } else { claims::radix() });
    call.key(Key::Symmetric { label: variant.clone(), key_bits: 128 });
    call.metric("key_bytes", serialized_bytes(&sent)?);
    call.detail("scheme", "tfhe");
    let server_key = sent.decompress();

    // Messages continue one stream, so that the server prepares the cipher only once.
    let mut server: Box<dyn Transcipherer> = if variant == "aes" {
        let key = call.timed("keygen", || AesPlainKey::from(key).encrypt(&secret));
        call.metric("cipher_key_bytes", serialized_bytes(&key.ciphertexts().as_slice())?);
        let round_keys = call.timed("setup", || AesFheRoundKeys::new(&server_key, &key));
        Box::new(AesFheState::new(round_keys, iv))
    } else {
        let key = call.timed("keygen", || KreyviumPlainKey::from(key).encrypt(&secret));
        call.metric("cipher_key_bytes", serialized_bytes(&key.ciphertexts().as_slice())?);
        Box::new(call.timed("setup", || KreyviumFheState::new(key, iv, &server_key)))
    };

    Ok(Box::new(move |call| {
        if call.step == "known-answer" {
            return known_answer(&variant, call);
        }
        let values: Vec<u64> = call.array("values")?;
        let bytes: Vec<u8> = values.iter().flat_map(|&v| (v as u16).to_le_bytes()).collect();
        let message = call.timed("encrypt", || client.encrypt(&bytes))?;
        call.metric("upload_bytes", serialized_bytes(&message)?);
        let blocks = call.timed("evaluate", || server.transcipher(&server_key, &message))?;
        let decrypted: Vec<u64> = call.timed("decrypt", || {
            let words = blocks.chunks(BLOCKS_IN_A_VALUE);
            words
                .map(|word| word.iter().rfold(0, |high, b| high << 2 | secret.decrypt(b)))
                .collect()
        });
        call.output("decrypted", &decrypted)
    }))
}

fn stream_cipher(variant: &str, key: [u8; 16], iv: [u8; 16]) -> Result<Box<dyn StreamCipher>> {
    match variant {
        "aes" => Ok(Box::new(AesPlainState::new(key, iv))),
        "kreyvium" => Ok(Box::new(KreyviumPlainState::new(key, iv))),
        other => Err(Failure::Declined(format!("no one cipher serves the variants '{other}'"))),
    }
}

fn known_answer(variant: &str, call: &mut Call) -> Result<()> {
    let bytes = |name: &str| -> Result<Vec<u8>> {
        Ok(call.array::<u64>(name)?.into_iter().map(|byte| byte as u8).collect())
    };
    let sixteen = |name: &str| -> Result<[u8; 16]> { Ok(bytes(name)?.as_slice().try_into()?) };
    let mut cipher = stream_cipher(variant, sixteen("key")?, sixteen("nonce")?)?;
    let encrypted = cipher.encrypt(&bytes("values")?)?;
    call.output("encrypted", &encrypted.bytes().iter().map(|&b| u64::from(b)).collect::<Vec<_>>())
}

fn random_bytes() -> [u8; 16] {
    new_seeder().seed().0.to_le_bytes()
}

fn toy_key() -> Key {
    Key::Rlwe {
        label: "toy GLWE key".into(),
        ring_degree: TOY.polynomial_size.0,
        modulus_bits: 64.0,
        secret: "sparse".into(),
        hamming_weight: Some(TOY.polynomial_size.0 / 2),
        error_stddev: 0.0,
    }
}
