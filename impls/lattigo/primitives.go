package main

import _ "fhe-assay/lattigo/primitives"
