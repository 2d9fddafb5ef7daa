format: 1
study: zinc

findings:
  summary: >-
    Encrypting from one cached ciphertext is at least twice as fast as the library's encryption, and
    as secure.
  found:
    - claim: zinc-ind-cpa
      about: Zinc's security
      reproduced: two checks read nothing from Zinc's ciphertexts, which is no proof
      differs: we recover Zinc's values without a key
    - claim: rache-ind-cpa
      about: the security of its forerunner Rache at the paper's setting
      reproduced: two checks read nothing from its forerunner Rache's either
      differs: we recover those of its forerunner Rache too
    - claim: factor-of-two
      about: Zinc's speed on the paper's datasets
      reproduced: "Zinc takes {ours} of the library's time to encrypt"
      differs: "Zinc takes {ours} of the library's time to encrypt, more than the half that is claimed"
      inconclusive: "Zinc takes roughly {ours} of the library's time to encrypt"
    - claim: factor-of-two-over-rache
      about: Zinc's gain over Rache
      reproduced: Zinc halves the time of Rache at 32 pivots, a ratio that turns on compiler and library
      differs: "Zinc takes {ours} of the time of Rache at 32 pivots, more than the half that is claimed"
      inconclusive: "Zinc takes roughly {ours} of the time of Rache at 32 pivots"
  variants: [zinc, rache]
  advice: Instead, pack many values into a ciphertext, or encrypt zeros in advance and use each once.
  gain: over-symmetric
