//! What the library states of each parameter set in use; no table of the harness covers them.

use assay_kit::Key;
use tfhe::shortint::parameters::PARAM_MESSAGE_2_CARRY_2_KS_PBS;

pub fn radix() -> Key {
    let exponent = PARAM_MESSAGE_2_CARRY_2_KS_PBS.log2_p_fail;
    Key::Claimed {
        label: "PARAM_MESSAGE_2_CARRY_2_KS_PBS".into(),
        claim: format!("128 bits; a bootstrap fails with probability 2^{exponent}"),
    }
}

pub fn wopbs() -> Key {
    Key::Claimed {
        label: "LEGACY_WOPBS_PARAM_MESSAGE_2_CARRY_2_KS_PBS".into(),
        claim: "between 123 and 128 bits; no failure probability is stated".into(),
    }
}

pub fn boolean() -> Key {
    Key::Claimed {
        label: "boolean::DEFAULT_PARAMETERS".into(),
        claim: "132 bits; a gate fails with probability 2^-64.344".into(),
    }
}
