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
      differs: we read Zinc's ciphertexts without a key
    - claim: rache-ind-cpa
      about: the security of its forerunner Rache at the paper's setting
      reproduced: two checks read nothing from its forerunner Rache's either
      differs: we read those of its forerunner Rache too
    - claim: factor-of-two
      about: Zinc's speed on the paper's datasets
      reproduced: "Zinc takes {ours} of the library's time"
      differs: "Zinc takes {ours} of the library's time, more than the half that is claimed"
      inconclusive: "Zinc takes roughly {ours} of the library's time"
    - claim: factor-of-two-over-rache
      about: Zinc's gain over Rache
      reproduced: Zinc halves Rache's time
      differs: "Zinc takes {ours} of Rache's time, more than the half that is claimed"
      inconclusive: "Zinc takes roughly {ours} of Rache's time"
  variants: [zinc, rache]
  advice: Instead, pack many values into a ciphertext, or encrypt zeros in advance and use each once.
  gain: over-symmetric
